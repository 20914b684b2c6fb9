//! The AVX2 back end: the whole set of squares stays in two registers.
//!
//! Each of the eight 64-bit lanes holds 56 squares, which leaves room for a roll to spill over
//! before the spill is carried to the next lane.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Board, CELL_OF};

/// Squares in a lane.
const LANE: usize = 56;
/// Cells that are read at once to pack a row.
const WINDOW: usize = 24;

/// `None` if the processor lacks the instructions, or the board is too small to load from.
#[inline]
pub(super) fn solve(board: &Board) -> Option<i32> {
    let usable = board.cells().len() >= WINDOW && is_supported();
    // SAFETY: the processor has every feature that `search` enables.
    usable.then(|| unsafe { search(board) })
}

#[inline]
pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

/// Lanes 0, 2, 4, 6 and lanes 1, 3, 5, 7, so that half of the carries need no shuffle.
#[derive(Clone, Copy)]
struct Squares {
    even: __m256i,
    odd: __m256i,
}

impl Squares {
    /// Each lane's `1 << (square - first square of the lane)`, or 0 where that is out of range.
    /// It may also set a spill bit, which stands for the same square.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn only(square: i32) -> Self {
        const L: i64 = LANE as i64;
        let square = _mm256_set1_epi64x((square as u32).into());
        let bit =
            |firsts| _mm256_sllv_epi64(_mm256_set1_epi64x(1), _mm256_sub_epi64(square, firsts));
        Self {
            even: bit(_mm256_setr_epi64x(1, 1 + 2 * L, 1 + 4 * L, 1 + 6 * L)),
            odd: bit(_mm256_setr_epi64x(1 + L, 1 + 3 * L, 1 + 5 * L, 1 + 7 * L)),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn from_lanes(lanes: [u64; 8]) -> Self {
        let lane = |at: usize| lanes[at] as i64;
        Self {
            even: _mm256_setr_epi64x(lane(0), lane(2), lane(4), lane(6)),
            odd: _mm256_setr_epi64x(lane(1), lane(3), lane(5), lane(7)),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn or(self, other: Self) -> Self {
        Self {
            even: _mm256_or_si256(self.even, other.even),
            odd: _mm256_or_si256(self.odd, other.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn and(self, other: Self) -> Self {
        Self {
            even: _mm256_and_si256(self.even, other.even),
            odd: _mm256_and_si256(self.odd, other.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn without(self, other: Self) -> Self {
        Self {
            even: _mm256_andnot_si256(other.even, self.even),
            odd: _mm256_andnot_si256(other.odd, self.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn is_empty(self) -> bool {
        let any = _mm256_or_si256(self.even, self.odd);
        _mm256_testz_si256(any, any) == 1
    }

    /// The squares 1 to 6 further on.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn rolled(self) -> Self {
        let spread = |from| {
            let two = _mm256_or_si256(_mm256_add_epi64(from, from), _mm256_slli_epi64::<2>(from));
            let more = _mm256_or_si256(_mm256_slli_epi64::<2>(two), _mm256_slli_epi64::<4>(two));
            _mm256_or_si256(two, more)
        };
        let spill = |lanes| _mm256_srli_epi64::<{ LANE as i32 }>(lanes);
        let (even, odd) = (spread(self.even), spread(self.odd));
        // Lane 7 wraps round to lane 0, but no board is large enough for it to spill.
        let carried = _mm256_permute4x64_epi64::<0b10_01_00_11>(spill(odd));
        Self {
            even: _mm256_or_si256(even, carried),
            odd: _mm256_or_si256(odd, spill(even)),
        }
    }

    /// Calls `visit` with the bit of each square. There are no spill bits.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        let filled = |lanes| {
            let empty = _mm256_cmpeq_epi64(lanes, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u32 ^ 0b1111
        };
        let mut filled = filled(self.even) | filled(self.odd) << 4;
        // SAFETY: both types are 64 bytes of plain integers.
        let mut lanes: [u64; 8] = unsafe { std::mem::transmute([self.even, self.odd]) };
        // One flat loop, because each loop's end is a branch that cannot be predicted.
        while filled != 0 {
            let at = filled.trailing_zeros() as usize % 8;
            let lane = lanes[at];
            visit([0, 2, 4, 6, 1, 3, 5, 7][at] * LANE + lane.trailing_zeros() as usize);
            lanes[at] = lane & (lane - 1);
            filled &= filled - u32::from(lanes[at] == 0);
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn search(board: &Board) -> i32 {
    let (cells, cell_of) = (board.cells(), &CELL_OF[board.size()]);
    let mut jumps = jumps(board);
    let all = Squares::from_lanes(std::array::from_fn(|lane| {
        (1 << cells.len().saturating_sub(lane * LANE).min(LANE)) - 1
    }));
    let plain = all.without(jumps);
    let goal = Squares::only(cells.len() as i32);
    let mut resting = Squares::only(1);
    let mut rolls = 0;
    while resting.and(goal).is_empty() {
        let landed = resting.rolled();
        let taken = landed.and(jumps);
        let mut next = landed.and(plain);
        if !taken.is_empty() {
            jumps = jumps.without(taken);
            taken.for_each(|bit| next = next.or(Squares::only(cells[usize::from(cell_of[bit])])));
        }
        if next.without(resting).is_empty() {
            return -1;
        }
        resting = resting.or(next);
        rolls += 1;
    }
    rolls
}

/// The squares that hold a jump.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn jumps(board: &Board) -> Squares {
    let (size, cells) = (board.size(), board.cells());
    let mut lanes = [0u64; 8];
    let (mut lane, mut held, mut bits) = (0, 0, 0u64);
    for height in 0..size {
        let first = (size - 1 - height) * size;
        let start = first.min(cells.len() - WINDOW);
        let window = &cells[start..start + WINDOW];
        let row = if height % 2 == 0 {
            signs::<false>(window) >> (first - start)
        } else {
            signs::<true>(window) >> (start + WINDOW - first - size)
        };
        let row = u64::from(!row) & ((1 << size) - 1);
        bits |= row << held;
        held += size;
        if held >= LANE {
            lanes[lane] = bits & ((1 << LANE) - 1);
            (lane, held) = (lane + 1, held - LANE);
            bits = row >> (size - held);
        }
    }
    lanes[lane] = bits;
    Squares::from_lanes(lanes)
}

/// The sign bits of a window's cells, from the first cell or `BACKWARDS` from the last.
#[inline]
#[target_feature(enable = "avx2")]
fn signs<const BACKWARDS: bool>(window: &[i32]) -> u32 {
    let eight = |at: usize| {
        let cells = &window[at..at + 8];
        // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
        unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) }
    };
    // Narrowing keeps the signs, and leaves groups of four cells in the order 0, 2, 4, 4, 1, 3, 5, 5.
    let bytes = _mm256_packs_epi16(
        _mm256_packs_epi32(eight(0), eight(8)),
        _mm256_packs_epi32(eight(16), eight(16)),
    );
    let ordered = if BACKWARDS {
        let turn = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
        let turned = _mm256_shuffle_epi8(bytes, _mm256_set_m128i(turn, turn));
        _mm256_permutevar8x32_epi32(turned, _mm256_setr_epi32(6, 2, 5, 1, 4, 0, 0, 0))
    } else {
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 0, 0))
    };
    _mm256_movemask_epi8(ordered) as u32
}
