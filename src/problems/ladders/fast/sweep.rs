//! The search for boards with few jumps: from jump to jump, whatever lies between.
//!
//! # Why it is right
//!
//! Between jumps it is best to roll as far as possible. Count time in sixths of a roll: a piece
//! that sets out after `k` rolls passes the square `d` further on at time `6k + d`, and can land on
//! it at that time rounded up to a whole roll. A jump is in the way of a piece that does not take
//! it only if a six would end on it. The piece then stops on the last plain square before it, and
//! loses a sixth for each square of the difference. Six jumps in a row cannot be passed.
//!
//! A piece that is ahead of one on a plain square stays ahead, or level. So each jump keeps only
//! the earliest time to land on it and the earliest to get past it, and a sweep hands those on to
//! the next jump. A jump may end on a square that is not plain, from where a piece can overtake one
//! that has to stop short. So its time goes straight to every jump within a roll of its end, and at
//! least to the first. Where a snake improves an earlier jump, the sweep is repeated from there.
//! Times only fall, so this ends, and then every way has been tried.

use std::hint::select_unpredictable;

use super::{Jumps, WORDS};

/// The most jumps that [`solve`] takes.
const MOST_JUMPS: usize = STOPS - 1;
/// The jumps and the last square.
const STOPS: usize = 16;
/// Later than any real time, and still far from overflowing.
const NEVER: u32 = 6 << 20;

/// A jump's start, or the last square.
#[derive(Clone, Copy)]
struct Stop {
    bit: u32,
    /// The jumps in a row that end with this one, or [`NEVER`] for six or more.
    delay: u32,
    /// The earliest times so far to land on it, and to get past it.
    land: u32,
    pass: u32,
}

impl Stop {
    /// A piece comes here at `time`. Returns whether that is an improvement.
    #[inline(always)]
    fn reach(&mut self, time: u32) -> bool {
        // `div_ceil` tests the remainder, which lengthens the solver's longest chain.
        #[allow(clippy::manual_div_ceil)]
        let land = (time + 5) / 6 * 6;
        let pass = select_unpredictable(land == time, time + self.delay, time);
        let improves = (land < self.land) | (pass < self.pass);
        (self.land, self.pass) = (self.land.min(land), self.pass.min(pass));
        improves
    }
}

/// `None` if there are too many jumps.
#[inline(always)]
pub(super) fn solve(jumps: &Jumps<'_>) -> Option<i32> {
    let count = jumps.count();
    if count > MOST_JUMPS {
        return None;
    }
    let mut stops = stops(jumps, count);
    let mut before_word = [0; WORDS];
    for word in 1..WORDS {
        before_word[word] = before_word[word - 1] + jumps.words[word - 1].count_ones();
    }

    stops[0].reach(stops[0].bit);
    let mut first = 0;
    while first < count {
        for at in std::mem::replace(&mut first, count)..count {
            let here = stops[at];
            let ahead = &mut stops[at + 1];
            ahead.reach(here.pass + ahead.bit - here.bit);

            let end = jumps.end_of(here.bit as usize);
            let up_to_end = jumps.words[end / 64] << (63 - end % 64);
            let mut next = (before_word[end / 64] + up_to_end.count_ones()) as usize;
            loop {
                let improved = stops[next].reach(here.land + stops[next].bit - end as u32);
                first = first.min(select_unpredictable(improved & (next <= at), next, count));
                next += 1;
                if (next > count) | (stops[next % STOPS].bit as usize > end + 6) {
                    break;
                }
            }
        }
    }
    Some(match stops[count].land {
        NEVER => -1,
        time => time as i32 / 6,
    })
}

/// The `count` jumps in order, and then the last square.
#[inline(always)]
fn stops(jumps: &Jumps<'_>, count: usize) -> [Stop; STOPS] {
    let mut stops = [Stop {
        bit: jumps.goal() as u32,
        delay: 0,
        land: NEVER,
        pass: NEVER,
    }; STOPS];
    let mut words = jumps.words;
    let mut filled = (0..WORDS).fold(0, |filled, at| filled | u32::from(words[at] != 0) << at);
    let (mut last, mut in_a_row) = (0, 0);
    // One flat loop, because each loop's end is a branch that cannot be predicted.
    for stop in &mut stops[..count] {
        let word = filled.trailing_zeros();
        let bits = &mut words[word as usize];
        stop.bit = 64 * word + bits.trailing_zeros();
        *bits &= *bits - 1;
        filled &= filled - u32::from(*bits == 0);
        in_a_row = select_unpredictable(stop.bit == last + 1, in_a_row + 1, 1);
        stop.delay = if in_a_row < 6 { in_a_row } else { NEVER };
        last = stop.bit;
    }
    stops
}
