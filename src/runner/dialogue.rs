//! A program that talks to an interactor, in place of reading an input.

use std::collections::VecDeque;

use super::Run;
use crate::engine;

/// So many lines are kept from each end of a dialogue, and so many bytes of each line.
const KEPT_LINES: usize = 20;
const LONGEST_LINE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Solution,
    Interactor,
}

/// The start and the end of what was said.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub first: Vec<(Speaker, Vec<u8>)>,
    pub left_out: u64,
    pub last: VecDeque<(Speaker, Vec<u8>)>,
    is_in_line: bool,
}

impl Transcript {
    pub(super) fn last_speaker(&self) -> Option<Speaker> {
        self.last.back().map(|line| line.0)
    }

    pub(super) fn push(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_in_line || self.last_speaker() != Some(speaker) {
                self.make_room();
                self.last.push_back((speaker, Vec::new()));
            }
            self.is_in_line = !piece.ends_with(b"\n");
            if let Some((_, line)) = self.last.back_mut() {
                line.extend(piece.iter().take(LONGEST_LINE - line.len()));
            }
        }
    }

    fn make_room(&mut self) {
        if self.last.len() == KEPT_LINES {
            let oldest = self.last.pop_front();
            match self.first.len() < KEPT_LINES {
                true => self.first.extend(oldest),
                false => self.left_out += 1,
            }
        }
    }
}

/// Why neither side went on.
#[derive(Clone, Debug)]
pub(crate) enum Stall {
    /// With what the solution printed only once its input was closed.
    Unflushed(String),
    Deadlock,
}

/// What goes with a solution's run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dialogue {
    pub transcript: Transcript,
    pub stall: Option<Stall>,
    /// Why the interactor rejects it, if that is the verdict. It may be empty.
    pub objection: Option<String>,
}

impl From<&Dialogue> for engine::Dialogue {
    fn from(dialogue: &Dialogue) -> Self {
        Self {
            text: dialogue.to_string(),
            is_rejected: dialogue.objection.is_some(),
        }
    }
}

/// Both runs, before anybody is judged.
pub(crate) struct Conversation {
    pub solution: Run,
    pub interactor: Run,
    pub dialogue: Dialogue,
    /// Whether the interactor ended before the solution's end could bear on it.
    pub is_interactor_first: bool,
    /// What the interactor printed only after a stall, once its input was closed.
    pub withheld: String,
}
