//! Families of boards. A uniform board is won in a few rolls whatever the solver gets wrong, so
//! these hold the piece back.

use super::case::Board;
use super::track::Track;
use crate::Choices;
use crate::problems::Family;

pub(super) const FAMILIES: &[Family<Board>] = &[
    Family {
        name: "sparse",
        about: "A handful of jumps, or none.",
        weight: 18,
        generate: |choices| sized(choices, sparse),
    },
    Family {
        name: "dense",
        about: "Jumps on many squares, mostly short or backward.",
        weight: 24,
        generate: |choices| sized(choices, dense),
    },
    Family {
        name: "walled",
        about: "Six snakes in a row, with or without a way past.",
        weight: 16,
        generate: |choices| sized(choices, walled),
    },
    Family {
        name: "chained",
        about: "Jumps that end on other jumps, in chains and cycles.",
        weight: 14,
        generate: |choices| sized(choices, chained),
    },
    Family {
        name: "backwards",
        about: "The best route goes up a ladder, down a snake and up again.",
        weight: 16,
        generate: |choices| sized(choices, backwards),
    },
    Family {
        name: "crawl",
        about: "Short snakes nearly everywhere, for answers in the hundreds.",
        weight: 7,
        generate: |choices| sized(choices, crawl),
    },
    Family {
        name: "uniform",
        about: "Every cell drawn on its own.",
        weight: 5,
        generate: |choices| sized(choices, uniform),
    },
];

type Lay = fn(&mut Track, &mut Choices<'_>);

fn sized(choices: &mut Choices<'_>, lay: Lay) -> Board {
    let size = match choices.int(0..=19) {
        0 => choices.int(2..=3),
        1..=11 => choices.int(3..=6),
        12..=15 => choices.int(7..=10),
        16..=18 => choices.int(11..=20),
        _ => 20,
    };
    let mut track = Track::blank(size);
    lay(&mut track, choices);
    track.to_board()
}

/// A board of any family at this size, for the shrinker.
pub(super) fn of_size(choices: &mut Choices<'_>, size: usize) -> Track {
    let mut track = Track::blank(size);
    choices.pick::<Lay>(&[
        sparse, dense, dense, walled, chained, backwards, backwards, crawl, uniform,
    ])(&mut track, choices);
    track
}

pub(super) fn any_start(track: &Track, choices: &mut Choices<'_>) -> usize {
    choices.int(2..=track.goal() - 1)
}

/// Where a jump from `from` ends, the ends that solutions forget among them.
pub(super) fn any_end(track: &Track, choices: &mut Choices<'_>, from: usize) -> usize {
    let goal = track.goal();
    match choices.int(0..=15) {
        0 => 1,
        1 => from,
        2 => goal,
        3 => goal.saturating_sub(choices.int(1..=7)),
        4..=6 => from.saturating_add_signed(choices.int(-8..=8)),
        7..=9 => choices.int(1..=from),
        _ => choices.int(1..=goal),
    }
}

fn scatter(track: &mut Track, choices: &mut Choices<'_>, count: usize) {
    for _ in 0..count {
        let from = any_start(track, choices);
        let to = any_end(track, choices, from);
        if track.jump(from).is_none() {
            track.set(from, to);
        }
    }
}

fn sparse(track: &mut Track, choices: &mut Choices<'_>) {
    let count = choices.int(0..=track.size + 1);
    scatter(track, choices, count);
}

fn dense(track: &mut Track, choices: &mut Choices<'_>) {
    let (density, long_jumps) = (choices.int(2..=9), choices.pick(&[0, 2, 10]));
    let reach = choices.int(1..=12);
    for from in 2..track.goal() {
        if choices.chance(density, 10) {
            let to = if choices.chance(long_jumps, 10) {
                any_end(track, choices, from)
            } else {
                choices.int(from.saturating_sub(2 * reach)..=from + reach)
            };
            track.set(from, to);
        }
    }
}

fn uniform(track: &mut Track, choices: &mut Choices<'_>) {
    for from in 2..track.goal() {
        if choices.chance(1, 2) {
            track.set(from, choices.int(1..=track.goal()));
        }
    }
}

/// Six snakes from `first` on, which no roll passes.
fn wall(track: &mut Track, choices: &mut Choices<'_>, first: usize) {
    let to_start = choices.chance(1, 3);
    for from in first..first + 6 {
        track.set(
            from,
            if to_start {
                1
            } else {
                choices.int(1..=first - 1)
            },
        );
    }
}

fn walled(track: &mut Track, choices: &mut Choices<'_>) {
    let last_place = track.goal().saturating_sub(6).max(2);
    let first = if choices.chance(1, 3) {
        last_place
    } else {
        choices.int(2..=last_place)
    };
    wall(track, choices, first);
    let brick = first + choices.int(0..=5);
    match choices.int(0..=6) {
        0..=2 => {}
        3 => track.clear(brick),
        // Resting on a snake's square, by a jump, is a way through.
        4 => track.set(choices.int(2..=first + 5), brick),
        5 => track.set(
            choices.int(2..=first),
            choices.int(first + 6..=track.goal().max(first + 6)),
        ),
        _ => track.set(brick, first - 1),
    }
    let count = choices.pick(&[0, 0, 1, track.size]);
    scatter(track, choices, count);
}

fn chained(track: &mut Track, choices: &mut Choices<'_>) {
    for _ in 0..choices.int(1..=track.size.div_ceil(2)) {
        let first = if choices.chance(1, 2) {
            choices.int(2..=7)
        } else {
            any_start(track, choices)
        };
        let mut from = first;
        for _ in 0..choices.int(1..=3) {
            let to = if choices.chance(1, 2) {
                from + choices.int(1..=6)
            } else {
                any_start(track, choices)
            };
            track.set(from, to);
            from = to;
        }
        let to = if choices.chance(1, 4) {
            first
        } else {
            any_end(track, choices, from)
        };
        track.set(from, to);
    }
}

/// A ladder leads past the foot of a better ladder, and a snake leads back to that foot.
fn backwards(track: &mut Track, choices: &mut Choices<'_>) {
    let goal = track.goal();
    if goal >= 16 && choices.chance(1, 3) {
        return only_backwards(track, choices);
    }
    let entry = choices.int(2..=7);
    let foot = choices.int(entry..=(goal / 2).max(entry)) + choices.int(0..=7);
    let landing = choices.int(foot..=(goal * 3 / 4).max(foot));
    let snake = landing + choices.int(1..=6);
    if choices.chance(1, 2) && foot > entry + 7 {
        let first = choices.int(entry + 1..=foot - 7);
        wall(track, choices, first);
    }
    if choices.chance(1, 2) {
        wall(track, choices, snake);
    }
    track.set(entry, landing);
    track.set(snake, foot.saturating_sub(choices.int(1..=6)));
    track.set(foot, goal.saturating_sub(choices.int(0..=6)));
    let count = choices.pick(&[0, 0, 2, track.size]);
    scatter(track, choices, count);
}

/// The same, with walls that leave no other route.
fn only_backwards(track: &mut Track, choices: &mut Choices<'_>) {
    let goal = track.goal();
    let foot = choices.int(8..=goal - 7);
    let landing = choices.int(foot..=goal - 7);
    let first = choices.int(2..=foot - 6);
    wall(track, choices, first);
    track.set(first + choices.int(0..=5), landing);
    (landing + 1..=landing + 6).for_each(|from| track.set(from, 1));
    track.set(landing + choices.int(1..=6), foot - choices.int(1..=6));
    track.set(foot, choices.int(landing + 7..=goal));
}

fn crawl(track: &mut Track, choices: &mut Choices<'_>) {
    let (least_setback, gaps) = (choices.int(2..=5), choices.pick(&[0, 1, 10]));
    for from in 2..track.goal() {
        if !choices.chance(gaps, 50) {
            track.set(from, from.saturating_sub(choices.int(least_setback..=5)));
        }
    }
    if choices.chance(1, 3) {
        let from = any_start(track, choices);
        track.set(from, any_end(track, choices, from));
    }
}
