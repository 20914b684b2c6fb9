//! A set of squares in two registers.
//!
//! Each of the eight 64-bit lanes holds 56 squares, which leaves room for a roll to spill over
//! before the spill is carried to the next lane.

use std::arch::x86_64::*;

use super::super::WORDS;

/// Squares in a lane.
const LANE: usize = 56;

/// Lanes 0, 2, 4, 6 and lanes 1, 3, 5, 7, so that half of the carries need no shuffle.
#[derive(Clone, Copy)]
pub(super) struct Squares {
    even: __m256i,
    odd: __m256i,
}

impl Squares {
    /// The set of the square with this number. It may also set a spill bit, which stands for the
    /// same square.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn only(square: i32) -> Self {
        let bit = |lane: i32| {
            // The first square of each half of a lane. A shift that is out of range gives 0.
            let half = |at: i32| 1 + (lane + at / 2 * 2) * LANE as i32 + at % 2 * 32;
            let firsts = _mm256_setr_epi32(
                half(0),
                half(1),
                half(2),
                half(3),
                half(4),
                half(5),
                half(6),
                half(7),
            );
            let shifts = _mm256_sub_epi32(_mm256_set1_epi32(square), firsts);
            _mm256_sllv_epi32(_mm256_set1_epi32(1), shifts)
        };
        Self {
            even: bit(0),
            odd: bit(1),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn all() -> Self {
        let lanes = _mm256_set1_epi64x((1 << LANE) - 1);
        Self {
            even: lanes,
            odd: lanes,
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn from_words(words: [u64; WORDS]) -> Self {
        let lane = |at: usize| {
            let (word, shift) = (at * LANE / 64, at * LANE % 64);
            let next = words.get(word + 1).copied().unwrap_or(0);
            ((u128::from(next) << 64 | u128::from(words[word])) >> shift) as i64
        };
        Self::all().and(Self {
            even: _mm256_setr_epi64x(lane(0), lane(2), lane(4), lane(6)),
            odd: _mm256_setr_epi64x(lane(1), lane(3), lane(5), lane(7)),
        })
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
            let further =
                _mm256_or_si256(_mm256_add_epi64(from, from), _mm256_slli_epi64::<2>(from));
            let three = _mm256_or_si256(from, further);
            _mm256_or_si256(
                _mm256_add_epi64(three, three),
                _mm256_slli_epi64::<4>(three),
            )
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
}

/// Room to list the squares of a set, and for the last eight to overhang.
pub(super) struct List([u16; 8 * LANE + 8]);

/// The bit of the first square in each byte of a set.
static FIRST_OF: [u16; 64] = {
    let mut table = [0; 64];
    let mut byte = 0;
    while byte < 64 {
        let lane = byte / 8 % 4 * 2 + byte / 32;
        table[byte] = (lane * LANE + byte % 8 * 8) as u16;
        byte += 1;
    }
    table
};

/// The places of each byte's ones.
static ONES_OF: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u16;
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    table
};

impl List {
    #[inline]
    pub fn new() -> Self {
        Self([0; 8 * LANE + 8])
    }

    /// The bits of `set`, which has no spill bits. It goes a byte at a time with no inner loop,
    /// because each loop's end is a branch that cannot be predicted.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub fn of(&mut self, set: Squares) -> &[u16] {
        let empty = |lanes| {
            let empty = _mm256_cmpeq_epi8(lanes, _mm256_setzero_si256());
            u64::from(_mm256_movemask_epi8(empty) as u32)
        };
        let mut filled = !(empty(set.even) | empty(set.odd) << 32);
        // SAFETY: both types are 64 bytes of plain integers.
        let bytes: [u8; 64] = unsafe { std::mem::transmute([set.even, set.odd]) };
        let mut count = 0;
        while filled != 0 {
            let at = filled.trailing_zeros() as usize;
            let (ones, slots) = (
                &ONES_OF[usize::from(bytes[at])],
                &mut self.0[count..count + 8],
            );
            let first = _mm_set1_epi16(FIRST_OF[at] as i16);
            // SAFETY: `ones` and `slots` are 16 bytes long, and neither access needs alignment.
            unsafe {
                let bits = _mm_add_epi16(_mm_loadu_si128(ones.as_ptr().cast()), first);
                _mm_storeu_si128(slots.as_mut_ptr().cast(), bits);
            }
            count += bytes[at].count_ones() as usize;
            filled &= filled - 1;
        }
        &self.0[..count]
    }
}
