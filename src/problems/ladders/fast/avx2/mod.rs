//! The AVX2 back end: the same search, with every set in registers.
//!
//! It also stops a roll early, which spares it the two rolls with the most jumps. Call a square a
//! *finish* if landing on it leaves the piece on the last square or at most six before it. Every
//! route lands on a finish. So the first roll that can do so is the answer if one of its finishes
//! leads to the last square itself, and otherwise the answer is one more.

#![allow(unsafe_code)]

mod codes;
mod squares;

use super::{Board, CELL_OF};
use codes::Codes;
use squares::Squares;

/// `None` if the processor lacks the instructions, or the board is too small to load from.
#[inline]
pub(super) fn solve(board: &Board) -> Option<i32> {
    let usable = board.cells().len() >= codes::WIDTH && is_supported();
    // SAFETY: the processor has every feature that `search` enables.
    usable.then(|| unsafe { search(board) })
}

#[inline]
pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

#[target_feature(enable = "avx2,bmi1")]
fn search(board: &Board) -> i32 {
    let (cells, cell_of) = (board.cells(), &CELL_OF[board.size()]);
    let mut codes = Codes::EMPTY;
    codes.read(board);
    let (plain, finishes) = codes.plain_and_finishes();
    // The finishes, and the jumps that have not been followed.
    let mut unusual = Squares::from_lanes([(1 << squares::LANE) - 1; 8]).without(plain);
    let mut resting = Squares::only(1);
    let mut rolls = 0;
    loop {
        rolls += 1;
        let landed = resting.rolled();
        let mut next = landed.and(plain);
        let met = landed.and(unusual);
        if !met.is_empty() {
            let finished = met.and(finishes);
            if !finished.is_empty() {
                let mut arrived = false;
                finished.for_each(|bit| arrived |= codes.leads_to_the_last_square(bit));
                return rolls + i32::from(!arrived);
            }
            unusual = unusual.without(met);
            met.for_each(|bit| next = next.or(Squares::only(cells[usize::from(cell_of[bit])])));
        } else if next.without(resting).is_empty() {
            return -1;
        }
        resting = resting.or(next);
    }
}
