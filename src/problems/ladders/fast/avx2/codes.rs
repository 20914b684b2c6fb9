//! Narrows a board to one byte a square, in the order of the squares.

use std::arch::x86_64::*;

use super::super::WORDS;
use super::Board;

/// The bytes in a vector, which is more than a row has cells.
pub(super) const WIDTH: usize = 32;
/// Every word's squares, which leaves room for a vector to overhang the largest board.
const ROOM: usize = 64 * WORDS;

/// A plain square's code is this or less.
pub(super) const PLAIN: i8 = -1;
/// The code of a jump that ends over six squares before the last. Each square nearer adds 1.
pub(super) const FAR: i8 = 0;
/// The code of a jump to the last square.
pub(super) const ARRIVES: i8 = 7;

/// A code for each square's bit. Past the last square all is plain.
#[repr(align(32))]
pub(super) struct Codes([i8; ROOM]);

impl Codes {
    pub const EMPTY: Self = Self([PLAIN; ROOM]);

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn read(&mut self, board: &Board) {
        let (size, cells) = (board.size(), board.cells());
        // The cells are read first to last, which is the order that the processor fetches ahead in.
        let mut as_given = Self::EMPTY;
        let far = _mm256_set1_epi16(cells.len() as i16 - i16::from(ARRIVES));
        let mut narrow_from = |at: usize| {
            let codes = narrow(&cells[at..at + WIDTH], far);
            as_given.store(WIDTH + at, codes);
        };
        (0..cells.len() / WIDTH).for_each(|vector| narrow_from(vector * WIDTH));
        narrow_from(cells.len() - WIDTH);

        // Two rows at a time, from the bottom. What overhangs a row, the next store overwrites.
        for low in (0..cells.len()).step_by(2 * size) {
            let first = WIDTH + cells.len() - size - low;
            self.store(low, as_given.load(first));
            self.store(low + size, reversed(as_given.load(first - WIDTH)));
        }
        self.store(cells.len(), _mm256_set1_epi8(PLAIN));
    }

    #[inline]
    pub fn of(&self, bit: usize) -> i8 {
        self.0[bit]
    }

    /// The squares whose code is higher than `code`.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn above(&self, code: i8) -> [u64; WORDS] {
        let mut words = [0; WORDS];
        for (at, word) in words.iter_mut().enumerate() {
            for half in [0, WIDTH] {
                let higher = _mm256_cmpgt_epi8(self.load(64 * at + half), _mm256_set1_epi8(code));
                *word |= u64::from(_mm256_movemask_epi8(higher) as u32) << half;
            }
        }
        words
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(&self, at: usize) -> __m256i {
        let bytes = &self.0[at..at + WIDTH];
        // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
        unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn store(&mut self, at: usize, codes: __m256i) {
        let bytes = &mut self.0[at..at + WIDTH];
        // SAFETY: the slice is 32 bytes long, and the store needs no alignment.
        unsafe { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), codes) }
    }
}

/// The codes of 32 cells. `far` is the highest square that is over six before the last.
#[inline]
#[target_feature(enable = "avx2")]
fn narrow(cells: &[i32], far: __m256i) -> __m256i {
    let eight = |at: usize| {
        let cells = &cells[at..at + 8];
        // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
        unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) }
    };
    // Without a sign, a square up to `far` stops at 0, and -1 stays so large that it is negative.
    let sixteen = |at| _mm256_subs_epu16(_mm256_packs_epi32(eight(at), eight(at + 8)), far);
    let interleaved = _mm256_packs_epi16(sixteen(0), sixteen(16));
    _mm256_permutevar8x32_epi32(interleaved, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
}

#[inline]
#[target_feature(enable = "avx2")]
fn reversed(bytes: __m256i) -> __m256i {
    let order = _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    let halves = _mm256_shuffle_epi8(bytes, _mm256_set_m128i(order, order));
    _mm256_permute2x128_si256::<1>(halves, halves)
}
