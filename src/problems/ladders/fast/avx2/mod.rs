//! The AVX2 back end: packs the board with vectors, and floods with every set in registers.
//!
//! Its flood keeps only the squares that are new in each roll, and stops early, which spares it the
//! two rolls with the most jumps. Call a square a *finish* if landing on it leaves the piece on the
//! last square or at most six before it. Every route lands on a finish. So the first roll that can
//! do so is the answer if one of its finishes jumps to the last square, and otherwise the answer is
//! one more. (The last square itself is never the first finish: the roll before it ended on one.)

#![allow(unsafe_code)]

mod codes;
mod squares;

use super::{Board, Jumps, sweep};
use codes::Codes;
use squares::{List, Squares};

/// `None` if the processor lacks the instructions, if the board is too small to load from, or if
/// `sweeps` chooses the sweep and that refuses.
#[inline]
pub(super) fn solve(board: &Board, sweeps: impl Fn(&Jumps<'_>) -> bool) -> Option<i32> {
    if board.cells().len() < codes::WIDTH || !is_supported() {
        return None;
    }
    // SAFETY: the processor has every feature that `search` enables.
    unsafe { search(board, sweeps) }
}

#[inline]
fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn search(board: &Board, sweeps: impl Fn(&Jumps<'_>) -> bool) -> Option<i32> {
    let mut codes = Codes::EMPTY;
    codes.read(board);
    let jumps = Jumps::with_words(board, codes.above(codes::PLAIN));
    if sweeps(&jumps) {
        sweep::solve(&jumps)
    } else {
        Some(flood(&jumps, &codes))
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn flood(jumps: &Jumps<'_>, codes: &Codes) -> i32 {
    let starts = Squares::from_words(jumps.words);
    let last_six = Squares::only(jumps.goal() as i32 - 6)
        .rolled()
        .and(Squares::all());
    let finishes = Squares::from_words(codes.above(codes::FAR)).or(last_six.without(starts));
    // Squares leave these two sets when they are first landed on.
    let mut unusual = starts.or(finishes);
    let mut plain = Squares::all().without(unusual);
    let mut frontier = Squares::only(1);
    let mut list = List::new();
    let mut rolls = 0;
    loop {
        rolls += 1;
        let landed = frontier.rolled();
        frontier = landed.and(plain);
        plain = plain.without(landed);
        let met = landed.and(unusual);
        if met.is_empty() {
            if frontier.is_empty() {
                return -1;
            }
            continue;
        }
        let finished = met.and(finishes);
        if !finished.is_empty() {
            let arrives = |&bit: &u16| codes.of(bit.into()) == codes::ARRIVES;
            return rolls + i32::from(!list.of(finished).iter().any(arrives));
        }
        unusual = unusual.without(met);
        for &bit in list.of(met) {
            frontier = frontier.or(Squares::only(jumps.square_after(bit.into())));
        }
    }
}
