//! The statement's sample, and rooms at the limits of the constraints.

use super::case::{BLANK, Places, Room, Seat};

/// Rows are parted by spaces.
fn room(rows: &str) -> Room {
    let seat = |letter| match letter {
        b'P' => Seat::Person,
        b'X' => Seat::Partition,
        _ => Seat::Table,
    };
    std::array::from_fn(|row| std::array::from_fn(|col| seat(rows.as_bytes()[row * 6 + col])))
}

const MOST_SAFE: &str = "PXPXP XPXPX PXPXP XPXPX PXPXP";

pub(super) fn samples() -> Vec<Places> {
    let rooms = [
        "POOOP OXXOX OPXPX OOXOX POXXP",
        "POOPX OXPXP PXXXO OXXXO OOOPP",
        "PXOPX OXOXP OXPOX OXXOP PXPOX",
        "OOOXX XOOOX OOOXX OXOOX OOOOO",
        MOST_SAFE,
    ];
    vec![Places::new(rooms.map(room))]
}

pub(super) fn extremes() -> Vec<(&'static str, Places)> {
    let all = |seat| Places::new([[[seat; 5]; 5]; 5]);
    let edges = [
        "POOOP OOOOO OOOOO OOOOO POOOP",
        "OOOOP POOOO OOOOO OOOOP POOOO",
        "OPOOO OOOOO OOOOO OOOOO OPOOO",
        "OOPOO OOOOO POOOP OOOOO OOPOO",
        "OOOOO OOOOO OOOOO OOOOO OOOPP",
    ];
    vec![
        ("only-tables", Places::new([BLANK; 5])),
        ("only-partitions", all(Seat::Partition)),
        ("only-people", all(Seat::Person)),
        ("most-people-safely", Places::new([room(MOST_SAFE); 5])),
        ("corners-and-edges", Places::new(edges.map(room))),
    ]
}
