//! What a solution and its interactor said to each other.

use std::fmt::{self, Display, Formatter};

use crate::runner::{Dialogue, Speaker, Stall};
use crate::text::words::counted;
use crate::text::{both_ends, shortened};

const LONGEST_LINE: usize = 200;

/// One line for each that was said. It is not yet safe to print.
impl Display for Dialogue {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let line = |(speaker, said): &(Speaker, Vec<u8>)| {
            let speaker = match speaker {
                Speaker::Solution => "solution:  ",
                Speaker::Interactor => "interactor:",
            };
            format!(
                "{speaker} {}",
                shortened(String::from_utf8_lossy(said).trim_end(), LONGEST_LINE)
            )
        };
        let transcript = &self.transcript;
        let mut lines = Vec::from_iter(transcript.first.iter().map(line));
        lines.extend(
            (transcript.left_out > 0)
                .then(|| format!("[{} left out]", counted(transcript.left_out, "line"))),
        );
        lines.extend(transcript.last.iter().map(line));
        lines.extend(lines.is_empty().then(|| "[nothing was said]".to_owned()));
        lines.extend(self.stall.as_ref().map(|stall| format!("[{stall}]")));
        if let Some(why) = &self.objection {
            let why = both_ends(why.lines().collect(), (2, 3), LONGEST_LINE).join("\n ");
            let colon = if why.is_empty() { "" } else { ": " };
            lines.push(format!("[the interactor rejects it{colon}{why}]"));
        }
        out.write_str(&lines.join("\n"))
    }
}

impl Display for Stall {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unflushed(line) => write!(
                out,
                "missing flush: it printed `{}` only once its input was closed. Flush after each line, \
                 and read no further than the reply",
                shortened(line, 40)
            ),
            Self::Deadlock => out.write_str(
                "deadlock: each side waits for the other. It reads more than it was sent, or has not \
                 ended and flushed a line",
            ),
        }
    }
}
