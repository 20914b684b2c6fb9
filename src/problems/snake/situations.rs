//! What a game reached, read off the reference's run.

use super::case::{Cell, Game, LAST_SECOND, MOST_APPLES, SIZES, START};
use super::naive::{self, Event};
use crate::Situations;

pub(super) fn observe(game: &Game, reached: &mut Situations) -> u32 {
    let (mut tail, mut just_left) = (START, None);
    let (mut missed_tail, mut crossed_eaten, mut crossed_start) = (false, false, false);
    let end = naive::solve(game, |step| {
        let new_tail = step.body[step.body.len() - 1];
        match step.event {
            Event::Moved | Event::Ate => {
                missed_tail |= just_left == Some(step.target);
                crossed_start |= step.target == START;
                crossed_eaten = crossed_eaten
                    || step.event == Event::Moved && game.apples().contains(&step.target);
                (just_left, tail) = ((new_tail != tail).then_some(tail), new_tail);
                return;
            }
            Event::HitWall => reached.mark(wall(step.target, game.size())),
            Event::HitBody => {
                reached.mark("hit itself");
                reached.mark_if(step.target == new_tail, "hit its own tail");
                reached.mark_if(
                    step.target == START && !crossed_start,
                    "hit the start cell before leaving it",
                );
            }
        }
        reached.mark_if(step.body.len() > MOST_APPLES, "grew to length 101");
    });

    let last_turn = game.turns()[game.turns().len() - 1].second;
    reached.mark_if(missed_tail, "missed its tail by one cell");
    reached.mark_if(crossed_eaten, "crossed an eaten apple");
    reached.mark_if(crossed_start, "crossed the start cell");
    reached.mark_if(end > last_turn + 1, "outlived the last turn");
    reached.mark_if(end <= last_turn, "ended with turns left");
    reached.mark_if(
        end > (game.size() * game.size()) as u32,
        "lasted more than N*N seconds",
    );
    reached.mark_if(end == LAST_SECOND, "lasted 10,000 seconds");
    reached.mark_if(last_turn == LAST_SECOND, "had a turn at X = 10,000");
    reached.mark_if(game.size() == *SIZES.end(), "had N = 100");
    end
}

fn wall(beyond: Cell, size: i32) -> &'static str {
    match beyond {
        Cell { row: 0, .. } => "hit the top wall",
        Cell { col: 0, .. } => "hit the left wall",
        Cell { row, .. } if row > size => "hit the bottom wall",
        _ => "hit the right wall",
    }
}
