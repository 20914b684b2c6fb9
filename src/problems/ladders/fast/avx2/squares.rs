//! A set of squares in two registers.
//!
//! Each of the eight 64-bit lanes holds 56 squares, which leaves room for a roll to spill over
//! before the spill is carried to the next lane.

use std::arch::x86_64::*;

/// Squares in a lane.
pub(super) const LANE: usize = 56;

/// Lanes 0, 2, 4, 6 and lanes 1, 3, 5, 7, so that half of the carries need no shuffle.
#[derive(Clone, Copy)]
pub(super) struct Squares {
    even: __m256i,
    odd: __m256i,
}

impl Squares {
    /// Each lane's `1 << (square - first square of the lane)`, or 0 where that is out of range.
    /// It may also set a spill bit, which stands for the same square.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn only(square: i32) -> Self {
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
    pub fn from_lanes(lanes: [u64; 8]) -> Self {
        let lane = |at: usize| lanes[at] as i64;
        Self {
            even: _mm256_setr_epi64x(lane(0), lane(2), lane(4), lane(6)),
            odd: _mm256_setr_epi64x(lane(1), lane(3), lane(5), lane(7)),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn or(self, other: Self) -> Self {
        Self {
            even: _mm256_or_si256(self.even, other.even),
            odd: _mm256_or_si256(self.odd, other.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn and(self, other: Self) -> Self {
        Self {
            even: _mm256_and_si256(self.even, other.even),
            odd: _mm256_and_si256(self.odd, other.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn without(self, other: Self) -> Self {
        Self {
            even: _mm256_andnot_si256(other.even, self.even),
            odd: _mm256_andnot_si256(other.odd, self.odd),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn is_empty(self) -> bool {
        let any = _mm256_or_si256(self.even, self.odd);
        _mm256_testz_si256(any, any) == 1
    }

    /// The squares 1 to 6 further on.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn rolled(self) -> Self {
        let spread = |from| {
            let further = _mm256_or_si256(_mm256_add_epi64(from, from), _mm256_slli_epi64::<2>(from));
            let three = _mm256_or_si256(from, further);
            _mm256_or_si256(_mm256_add_epi64(three, three), _mm256_slli_epi64::<4>(three))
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
    #[target_feature(enable = "avx2,bmi1")]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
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
            visit((at % 4 * 2 + at / 4) * LANE + lane.trailing_zeros() as usize);
            lanes[at] = lane & (lane - 1);
            filled &= filled - u32::from(lanes[at] == 0);
        }
    }
}

