//! The fast solver: a breadth-first search on bit sets, six rolls in a few shifts.
//!
//! # Why it is right
//!
//! Square `s` is bit `s - 1`. Let `resting` be the squares where the piece can rest after at most
//! `k` rolls. Shifting it by 1 to 6 gives every square that the next roll can land on. The plain
//! ones join `resting`; for the others the jump's end joins it, and is not looked at again in that
//! roll, so no second jump is taken. A jump always ends in the same place, so each is followed only
//! the first time. Bits past the last square are neither plain nor jumps, and drop out.
//!
//! The answer is the first `k` whose set holds the last square. If a roll adds no square, no later
//! one will, and the answer is -1.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(test)]
mod tests;

use super::case::Board;

const LARGEST: usize = 20;

/// `CELL_OF[n][bit]` is the place in the input of the square with that bit.
static CELL_OF: [[u16; LARGEST * LARGEST]; LARGEST + 1] = {
    let mut table = [[0; LARGEST * LARGEST]; LARGEST + 1];
    let mut size = 1;
    while size <= LARGEST {
        let mut bit = 0;
        while bit < size * size {
            let (height, along) = (bit / size, bit % size);
            let col = if height % 2 == 0 {
                along
            } else {
                size - 1 - along
            };
            table[size][bit] = ((size - 1 - height) * size + col) as u16;
            bit += 1;
        }
        size += 1;
    }
    table
};

/// The least number of rolls from square 1 to the last square, or -1.
pub(crate) fn solve(board: &Board) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(rolls) = avx2::solve(board) {
        return rolls;
    }
    solve_portable(board)
}

fn solve_portable(board: &Board) -> i32 {
    match board.cells().len().div_ceil(64) {
        1 => search::<1>(board),
        2..=4 => search::<4>(board),
        _ => search::<7>(board),
    }
}

fn search<const WORDS: usize>(board: &Board) -> i32 {
    let cells = board.cells();
    let cell_of = &CELL_OF[board.size()][..cells.len()];
    let (mut plain, mut jumps) = ([0u64; WORDS], [0u64; WORDS]);
    for (word, places) in cell_of.chunks(64).enumerate() {
        for &place in places.iter().rev() {
            plain[word] = plain[word] << 1 | u64::from(cells[usize::from(place)] < 0);
        }
        jumps[word] = !plain[word] & u64::MAX >> (64 - places.len());
    }

    let goal = cells.len() - 1;
    let mut resting = [0u64; WORDS];
    resting[0] = 1;
    let mut rolls = 0;
    while resting[goal / 64] >> (goal % 64) & 1 == 0 {
        let mut next = resting;
        let mut carry = 0;
        for word in 0..WORDS {
            let one_or_two = u128::from(resting[word]) << 1 | u128::from(resting[word]) << 2;
            let spread = one_or_two | one_or_two << 2 | one_or_two << 4;
            let landed = spread as u64 | carry;
            carry = (spread >> 64) as u64;
            next[word] |= landed & plain[word];
            let mut taken = landed & jumps[word];
            jumps[word] ^= taken;
            while taken != 0 {
                let bit = 64 * word + taken.trailing_zeros() as usize;
                let end = cells[usize::from(cell_of[bit])] as usize - 1;
                next[end / 64] |= 1 << (end % 64);
                taken &= taken - 1;
            }
        }
        if next == resting {
            return -1;
        }
        resting = next;
        rolls += 1;
    }
    rolls
}
