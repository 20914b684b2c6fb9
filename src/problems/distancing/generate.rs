//! Families of rooms. Uniform rooms are nearly all unsafe many times over, so most rooms here are
//! built safe, with or without exactly one violation planted in them.

use super::case::{BLANK, Places, Room, Seat};
use crate::Choices;
use crate::problems::Family;

pub(super) const FAMILIES: &[Family<Places>] = &[
    Family {
        name: "mixed",
        about: "Rooms of every kind below, and blank ones, in one call.",
        weight: 35,
        generate: |choices| places(choices, any_room),
    },
    Family {
        name: "near-misses",
        about: "Safe rooms whose people are just shielded from each other.",
        weight: 12,
        generate: |choices| places(choices, near_misses),
    },
    Family {
        name: "one-violation",
        about: "Rooms that are safe but for exactly one pair.",
        weight: 18,
        generate: |choices| places(choices, one_violation),
    },
    Family {
        name: "sparse",
        about: "A few people and partitions anywhere.",
        weight: 10,
        generate: |choices| places(choices, sparse),
    },
    Family {
        name: "clusters",
        about: "Three or four people close together.",
        weight: 12,
        generate: |choices| places(choices, cluster),
    },
    Family {
        name: "repeats",
        about: "The same room more than once, or nearly the same.",
        weight: 9,
        generate: repeats,
    },
    Family {
        name: "uniform",
        about: "Every cell drawn on its own.",
        weight: 4,
        generate: |choices| places(choices, uniform),
    },
];

/// A row and a column, from 0.
type Spot = (usize, usize);

pub(super) const SEATS: [Seat; 3] = [Seat::Table, Seat::Person, Seat::Partition];

/// Five rooms, most of them from `room`. The others show what one room leaves behind for the next.
fn places(choices: &mut Choices<'_>, room: fn(&mut Choices<'_>) -> Room) -> Places {
    Places::new(std::array::from_fn(|_| {
        if choices.chance(1, 4) {
            any_room(choices)
        } else {
            room(choices)
        }
    }))
}

fn repeats(choices: &mut Choices<'_>) -> Places {
    let mut rooms = *places(choices, any_room).rooms();
    for at in 1..rooms.len() {
        if choices.chance(2, 3) {
            rooms[at] = rooms[choices.int(0..=at - 1)];
            if choices.chance(1, 4) {
                let (row, col) = any_spot(choices);
                rooms[at][row][col] = choices.pick(&SEATS);
            }
        }
    }
    Places::new(rooms)
}

fn any_room(choices: &mut Choices<'_>) -> Room {
    match choices.int(0..=19) {
        0..=1 => BLANK,
        2..=4 => sparse(choices),
        5..=10 => near_misses(choices),
        11..=15 => one_violation(choices),
        16..=18 => cluster(choices),
        _ => uniform(choices),
    }
}

pub(super) fn any_spot(choices: &mut Choices<'_>) -> Spot {
    (choices.int(0..=4), choices.int(0..=4))
}

fn uniform(choices: &mut Choices<'_>) -> Room {
    std::array::from_fn(|_| std::array::from_fn(|_| choices.pick(&SEATS)))
}

fn sparse(choices: &mut Choices<'_>) -> Room {
    let mut room = BLANK;
    for seat in [Seat::Partition, Seat::Person] {
        for _ in 0..choices.int(0..=4) {
            let (row, col) = any_spot(choices);
            room[row][col] = seat;
        }
    }
    room
}

fn cluster(choices: &mut Choices<'_>) -> Room {
    let (partitions, people) = (choices.pick(&[0, 0, 2, 5]), choices.int(3..=4));
    huddle(choices, partitions, people)
}

/// Up to so many partitions and people within three rows and columns, people seldom side by side.
pub(super) fn huddle(choices: &mut Choices<'_>, partitions: usize, people: usize) -> Room {
    let mut room = BLANK;
    let (top, left) = (choices.int(0..=2), choices.int(0..=2));
    let spot = |choices: &mut Choices<'_>| (top + choices.int(0..=2), left + choices.int(0..=2));
    for _ in 0..partitions {
        let (row, col) = spot(choices);
        room[row][col] = Seat::Partition;
    }
    let apart = choices.chance(3, 4);
    let mut seated: Vec<Spot> = Vec::new();
    for _ in 0..4 * people {
        let (row, col) = spot(choices);
        if seated.len() < people
            && seated
                .iter()
                .all(|&other| gap((row, col), other) > usize::from(apart))
        {
            room[row][col] = Seat::Person;
            seated.push((row, col));
        }
    }
    room
}

fn near_misses(choices: &mut Choices<'_>) -> Room {
    fill_safely(choices, BLANK, &[])
}

fn one_violation(choices: &mut Choices<'_>) -> Room {
    let (down, across) = choices.pick(&[
        (0, 1),
        (1, 0),
        (0, 2),
        (2, 0),
        (1, 1),
        (1, 1),
        (1, 1),
        (1, 1),
    ]);
    let (row, col) = (choices.int(0..=4 - down), choices.int(0..=4 - across));
    let pair = if choices.chance(1, 2) {
        [(row, col + across), (row + down, col)]
    } else {
        [(row, col), (row + down, col + across)]
    };
    let mut room = BLANK;
    for (row, col) in pair {
        room[row][col] = Seat::Person;
    }
    let mut open: Vec<Spot> = between(pair[0], pair[1]).collect();
    if open.len() == 2 && choices.chance(2, 3) {
        let (row, col) = open.swap_remove(choices.int(0..=1));
        room[row][col] = Seat::Partition;
    }
    fill_safely(choices, room, &open)
}

/// Seats more people, each shielded from all the others, and leaves the `open` cells as they are.
fn fill_safely(choices: &mut Choices<'_>, mut room: Room, open: &[Spot]) -> Room {
    let mut people: Vec<Spot> = (0..25)
        .map(|at| (at / 5, at % 5))
        .filter(|&(row, col)| room[row][col] == Seat::Person)
        .collect();
    for _ in 0..choices.pick(&[0, 2, 3, 5, 10, 30]) {
        let spot = any_spot(choices);
        let shields = || people.iter().flat_map(|&other| between(spot, other));
        let clear =
            people.iter().all(|&other| gap(spot, other) > 1) && room[spot.0][spot.1] == Seat::Table;
        if clear && !open.contains(&spot) && shields().all(|shield| !open.contains(&shield)) {
            shields().for_each(|(row, col)| room[row][col] = Seat::Partition);
            room[spot.0][spot.1] = Seat::Person;
            people.push(spot);
        }
    }
    for _ in 0..choices.pick(&[0, 0, 3, 10, 40]) {
        let (row, col) = any_spot(choices);
        if room[row][col] == Seat::Table && !open.contains(&(row, col)) {
            room[row][col] = Seat::Partition;
        }
    }
    room
}

fn gap(one: Spot, other: Spot) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// The cells between two spots at distance 2. Other pairs have none.
fn between(one: Spot, other: Spot) -> impl Iterator<Item = Spot> {
    let cells = match gap(one, other) {
        2 if one.0 != other.0 && one.1 != other.1 => {
            [Some((one.0, other.1)), Some((other.0, one.1))]
        }
        2 => [
            Some((one.0.midpoint(other.0), one.1.midpoint(other.1))),
            None,
        ],
        _ => [None, None],
    };
    cells.into_iter().flatten()
}
