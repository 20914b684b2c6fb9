//! What five rooms reached, read off the reference's run.

use super::case::{Places, Room, Seat};
use super::naive;
use crate::Situations;

pub(super) fn observe(places: &Places, reached: &mut Situations) -> Vec<i32> {
    let rooms = places.rooms();
    let verdicts: Vec<i32> = rooms
        .iter()
        .map(|room| i32::from(observe_room(room, reached)))
        .collect();
    let repeated_unsafe =
        (1..rooms.len()).any(|at| verdicts[at] == 0 && rooms[..at].contains(&rooms[at]));
    reached.mark_if(repeated_unsafe, "an unsafe room twice");
    reached.mark_if(
        verdicts.windows(2).any(|pair| pair == [0, 1]),
        "a safe room after an unsafe one",
    );
    reached.mark_if(!verdicts.contains(&0), "five safe rooms");
    reached.mark_if(!verdicts.contains(&1), "five unsafe rooms");
    verdicts
}

fn observe_room(room: &Room, reached: &mut Situations) -> bool {
    let (mut violations, mut on_edge) = (0, false);
    let safe = naive::is_safe(room, |pair| {
        let partitions = pair
            .between
            .iter()
            .filter(|&&(row, col)| room[row][col] == Seat::Partition)
            .count();
        reached.mark(match (pair.between.len(), partitions) {
            (0, _) => "neighbours",
            (1, 0) => "an open straight pair",
            (1, _) => "a blocked straight pair",
            (_, 0) => "an open diagonal",
            (_, 1) => "a half-blocked diagonal",
            _ => "a blocked diagonal",
        });
        if pair.too_close {
            violations += 1;
            on_edge = pair
                .people
                .iter()
                .all(|&(row, col)| row % 4 == 0 || col % 4 == 0);
        }
    });
    reached.mark_if(violations == 1, "a room with exactly one violation");
    reached.mark_if(violations == 1 && on_edge, "a lone violation at the edge");
    reached.mark_if(
        !room.as_flattened().contains(&Seat::Person),
        "a room without people",
    );
    safe
}
