//! The search for boards with many jumps: breadth first, on bit sets.
//!
//! # Why it is right
//!
//! Let `resting` be the squares where the piece can rest after at most `k` rolls. Shifting it by
//! 1 to 6 gives every square that the next roll can land on. The plain ones join `resting`. For the
//! others the jump's end joins it, and is not looked at again in that roll, so no second jump is
//! taken. A jump always ends in the same place, so each is followed only the first time.
//!
//! The answer is the first `k` whose set holds the last square. A roll that could overshoot it can
//! also land on it, so the bits past it do no harm. If a roll adds no square, no later one will,
//! and the answer is -1.

use super::{Jumps, WORDS};

pub(super) fn solve(jumps: &Jumps<'_>) -> i32 {
    if jumps.goal() < 64 {
        search::<1>(jumps)
    } else {
        search::<WORDS>(jumps)
    }
}

fn search<const USED: usize>(jumps: &Jumps<'_>) -> i32 {
    let goal = jumps.goal();
    let mut unfollowed = jumps.words;
    let mut resting = [0u64; USED];
    resting[0] = 1;
    let mut rolls = 0;
    while resting[goal / 64] >> (goal % 64) & 1 == 0 {
        let mut next = resting;
        let mut carry = 0;
        for word in 0..USED {
            let one_or_two = u128::from(resting[word]) << 1 | u128::from(resting[word]) << 2;
            let spread = one_or_two | one_or_two << 2 | one_or_two << 4;
            let landed = spread as u64 | carry;
            carry = (spread >> 64) as u64;
            next[word] |= landed & !jumps.words[word];
            let mut taken = landed & unfollowed[word];
            unfollowed[word] &= !landed;
            while taken != 0 {
                let end = jumps.end_of(64 * word + taken.trailing_zeros() as usize);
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
