//! Families of games. Uniform games die at a wall within seconds, so most families play.

use super::case::{Cell, Game, LAST_SECOND, MOST_APPLES, MOST_TURNS, START, Side, Turn};
use super::player::{Ahead, Player};
use crate::Choices;
use crate::problems::Family;

pub(super) const FAMILIES: &[Family<Game>] = &[
    Family {
        name: "crowded",
        about: "A small board thick with apples, steered to survive.",
        weight: 30,
        generate: crowded,
    },
    Family {
        name: "loops",
        about: "Laps of a rectangle, by a snake that just fits or just does not.",
        weight: 24,
        generate: loops,
    },
    Family {
        name: "roaming",
        about: "A walk that brushes its own tail, and may aim at it.",
        weight: 20,
        generate: roaming,
    },
    Family {
        name: "walls",
        about: "A few long legs on any board, ending on any wall.",
        weight: 12,
        generate: walls,
    },
    Family {
        name: "coils",
        about: "Rows swept back and forth, by a snake of up to 101 cells.",
        weight: 5,
        generate: coils,
    },
    Family {
        name: "marathon",
        about: "Up to 100 turns along the walls, for up to 10,000 seconds.",
        weight: 1,
        generate: marathon,
    },
    Family {
        name: "uniform",
        about: "Apples and turns drawn with no regard to the game.",
        weight: 8,
        generate: uniform,
    },
];

const SIDES: [Side; 2] = [Side::Right, Side::Left];
const MOVES: [Option<Side>; 3] = [None, Some(Side::Right), Some(Side::Left)];

fn crowded(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(choices.int(2..=6));
    let (seconds, richness) = (
        choices.int(2..=3 * player.size * player.size),
        choices.int(3..=10),
    );
    roam(&mut player, choices, seconds, richness);
    decorate(player, choices)
}

fn loops(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(any_size(choices));
    circle(&mut player, choices);
    decorate(player, choices)
}

fn roaming(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(any_size(choices));
    let most = choices.pick(&[8, 20, 60, 200]);
    let (seconds, richness) = (choices.int(1..=most), choices.int(0..=6));
    roam(&mut player, choices, seconds, richness);
    decorate(player, choices)
}

fn walls(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(if choices.chance(1, 3) {
        choices.int(2..=100)
    } else {
        any_size(choices)
    });
    let legs = choices.int(1..=6);
    stride(&mut player, choices, legs);
    decorate(player, choices)
}

fn coils(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(any_size(choices).max(choices.int(3..=14)));
    let width = choices.int(1..=(player.size - 1).min(30));
    let richness = choices.pick(&[10, 10, 9, 5]);
    let rows = if choices.chance(1, 2) {
        player.size - 1
    } else {
        choices.int(1..=player.size - 1)
    };
    player.leg(None, width, || choices.chance(richness, 10));
    for row in 0..rows.min(110 / width + 1).min(45) {
        let side = Some(SIDES[row as usize % 2]);
        player.leg(side, 1, || choices.chance(richness, 10));
        player.leg(side, width, || choices.chance(richness, 10));
    }
    let seconds = choices.int(0..=12);
    roam(&mut player, choices, seconds, richness);
    decorate(player, choices)
}

fn marathon(choices: &mut Choices<'_>) -> Game {
    let mut player = Player::new(if choices.chance(1, 2) {
        100
    } else {
        choices.int(10..=100)
    });
    let legs = if choices.chance(1, 2) {
        MOST_TURNS
    } else {
        choices.int(10..=MOST_TURNS)
    };
    let (slack, richness) = (choices.pick(&[0, 0, 3, 40]), choices.int(0..=3));
    for leg in 0..=legs {
        let side = (leg > 0).then_some(Side::Right);
        let steps = (player.room(side) - choices.int(0..=slack)).max(1);
        player.leg(side, steps, || choices.chance(richness, 10));
    }
    player.run_out(|| false);
    decorate(player, choices)
}

fn uniform(choices: &mut Choices<'_>) -> Game {
    let size = any_size(choices);
    let most = choices.pick(&[3, 10, MOST_TURNS]);
    let mut apples = Vec::new();
    for _ in 0..choices.int(0..=most) {
        let cell = any_cell(choices, size);
        if cell != START && !apples.contains(&cell) {
            apples.push(cell);
        }
    }
    let longest_gap = choices.pick(&[2, size as u32, LAST_SECOND / MOST_TURNS as u32]);
    let mut second = 0;
    let turn = |choices: &mut Choices<'_>, second: &mut u32| {
        *second += choices.int(1..=longest_gap);
        Turn {
            second: *second,
            side: choices.pick(&SIDES),
        }
    };
    let turns = (0..choices.int(1..=most))
        .map(|_| turn(choices, &mut second))
        .collect();
    Game::checked(size, apples, turns).expect("the draws stay within the constraints")
}

/// A played game with at most so many apples and turns, for the shrinker.
pub(super) fn within(choices: &mut Choices<'_>, size: i32, apples: usize, turns: usize) -> Game {
    let mut player = Player::new(size);
    player.turns_left = turns.min(MOST_TURNS);
    player.apples_left = apples.min(MOST_APPLES);
    let richness = choices.pick(&[10, 10, 5]);
    match choices.int(0..=3) {
        0 => roam(&mut player, choices, 3 * (apples + turns) as i32, richness),
        1 => stride(&mut player, choices, turns),
        _ => circle(&mut player, choices),
    }
    player.into_game()
}

fn any_size(choices: &mut Choices<'_>) -> i32 {
    match choices.int(0..=19) {
        0..=9 => choices.int(2..=6),
        10..=15 => choices.int(7..=15),
        16..=18 => choices.int(16..=100),
        _ => 100,
    }
}

pub(super) fn any_cell(choices: &mut Choices<'_>, size: i32) -> Cell {
    Cell {
        row: choices.int(1..=size),
        col: choices.int(1..=size),
    }
}

/// Steers to survive for `seconds`, and then ends the game. `richness` cells in ten have apples.
fn roam(player: &mut Player, choices: &mut Choices<'_>, seconds: i32, richness: u32) {
    let (restlessness, habit) = (choices.int(1..=7), choices.pick(&SIDES));
    let (bites_tail, bites_body) = (choices.chance(1, 3), choices.chance(1, 2));
    // The last few seconds look for a way into the body.
    for second in 0..seconds + if bites_body { 6 } else { 0 } {
        if !player.alive {
            return;
        }
        let moves = &MOVES[..if player.can_turn() { 3 } else { 1 }];
        let towards = |ahead: Ahead| {
            moves
                .iter()
                .copied()
                .find(|&side| player.ahead(side) == ahead)
        };
        let bite = towards(Ahead::Tail)
            .filter(|_| bites_tail || second >= seconds)
            .or(towards(Ahead::Body).filter(|_| second >= seconds));
        let brush = towards(Ahead::JustLeft).filter(|_| choices.chance(2, 3));
        let wish = choices.chance(restlessness, 10).then(|| {
            if choices.chance(1, 3) {
                choices.pick(&SIDES)
            } else {
                habit
            }
        });
        let safe = [wish, None, Some(habit)]
            .into_iter()
            .chain(MOVES)
            .find(|&side| moves.contains(&side) && player.ahead(side).is_safe());
        let side = bite
            .or(brush)
            .or(safe)
            .unwrap_or_else(|| choices.pick(moves));
        player.step(side, choices.chance(richness, 10));
    }
    if choices.chance(1, 2) {
        player.step(Some(choices.pick(&SIDES)), choices.chance(richness, 10));
    }
    player.run_out(|| choices.chance(richness, 10));
}

/// Runs laps of a rectangle, with a length near its perimeter or far below it.
fn circle(player: &mut Player, choices: &mut Choices<'_>) {
    let reach = (player.size - 1).min(choices.pick(&[1, 2, 4, 25]));
    let (width, height) = (choices.int(1..=reach), choices.int(1..=reach));
    let perimeter = 2 * (width + height) as usize;
    let meals = match choices.int(0..=5) {
        0 => choices.int(0..=2),
        1 => choices.int(0..=perimeter),
        // One short of the perimeter is the length that hits the tail.
        near => perimeter + 2 - near,
    };
    player.apples_left = player.apples_left.min(meals);
    let early_meals = choices.chance(1, 2);

    let spare = player.size - 1 - width.max(height);
    let mut side = Side::Right;
    if spare == 0 || choices.chance(1, 3) {
        // Through the start cell, or as near to it as a lead-in allows.
        player.leg(None, width + choices.int(0..=spare.min(2)), || true);
    } else {
        side = choices.pick(&SIDES);
        let lead = choices.int(1..=spare.min(5)) + if side == Side::Right { width } else { 0 };
        player.leg(None, lead, || early_meals);
        player.leg(
            Some(Side::Right),
            height + choices.int(0..=spare.min(3)),
            || true,
        );
        player.leg(Some(side), width, || true);
    }
    let most_legs = choices.pick(&[4, 8, 14, 30, MOST_TURNS]);
    for leg in 0..choices.int(2..=most_legs).min(player.turns_left) {
        player.leg(
            Some(side),
            if leg % 2 == 0 { height } else { width },
            || true,
        );
    }
    if choices.chance(1, 3) {
        let seconds = choices.int(0..=6);
        roam(player, choices, seconds, 5);
    }
    player.run_out(|| true);
}

/// Runs `legs` legs, most of them to the wall or one short of it, and then into a wall.
fn stride(player: &mut Player, choices: &mut Choices<'_>, legs: usize) {
    let richness = choices.pick(&[0, 0, 1, 3, 10]);
    for leg in 0..legs.min(player.turns_left) {
        let side = (leg > 0)
            .then(|| choices.pick(&SIDES))
            .map(|side| match side {
                Side::Left if player.room(Some(side)) == 0 => Side::Right,
                Side::Right if player.room(Some(side)) == 0 => Side::Left,
                side => side,
            });
        let room = player.room(side).max(1);
        let steps = if choices.chance(1, 2) {
            (room - choices.int(0..=1)).max(1)
        } else {
            choices.int(1..=room)
        };
        player.leg(side, steps, || choices.chance(richness, 10));
    }
    player.step(Some(choices.pick(&SIDES)), false);
    player.run_out(|| choices.chance(richness, 10));
}

/// Adds what a right solution ignores: apples off the path, turns after the end, any apple order.
fn decorate(mut player: Player, choices: &mut Choices<'_>) -> Game {
    let decoys = choices
        .pick(&[0, 0, 0, 2, 2, 6, 6, MOST_APPLES])
        .min((player.size * player.size) as usize);
    for _ in 0..decoys.min(player.apples_left) {
        let cell = any_cell(choices, player.size);
        if !player.was_visited(cell) && !player.apples.contains(&cell) {
            player.apples.push(cell);
        }
    }
    if choices.chance(1, 2) {
        choices.shuffle(&mut player.apples);
    }

    let mut second = player.second - 1;
    for _ in 0..choices.pick(&[0, 0, 0, 1, 1, 3]).min(player.turns_left) {
        let gap = choices.pick(&[1, 2, 10, 1_000, 2 * LAST_SECOND]);
        if second < LAST_SECOND {
            second = (second + choices.int(1..=gap)).min(LAST_SECOND);
            player.turns.push(Turn {
                second,
                side: choices.pick(&SIDES),
            });
        }
    }
    player.into_game()
}
