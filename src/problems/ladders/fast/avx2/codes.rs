//! Narrows a board to one byte a square, in the order of the squares.

use std::arch::x86_64::*;

use super::Board;
use super::squares::{LANE, Squares};

/// The bytes in a vector, which is more than a row has cells.
pub(super) const WIDTH: usize = 32;
/// Every lane, and room for a vector to overhang at either end.
const ROOM: usize = 8 * LANE + WIDTH;
/// The code of a jump to the last square.
const ARRIVES: u8 = 7;

/// For each square's bit: negative if it is plain, 1 to 7 for a finish, and 0 for any other jump.
/// The bytes from the last square's on mean nothing, as the search ends before it lands there.
#[repr(align(32))]
pub(super) struct Codes([u8; ROOM]);

impl Codes {
    pub const EMPTY: Self = Self([0; ROOM]);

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

        // Each store overhangs its row, and the next row overwrites that.
        for height in 0..size {
            let first = WIDTH + (size - 1 - height) * size;
            let row = if height % 2 == 0 {
                as_given.load(first)
            } else {
                reversed(as_given.load(first + size - WIDTH))
            };
            self.store(height * size, row);
        }
        for code in &mut self.0[cells.len() - 7..][..6] {
            *code = if (*code as i8) < 0 { 1 } else { *code };
        }
    }

    /// The plain squares that are no finishes, and the finishes.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn plain_and_finishes(&self) -> (Squares, Squares) {
        let (mut plain, mut finishes) = ([0; 8], [0; 8]);
        for lane in 0..8 {
            for offset in [0, LANE - WIDTH] {
                let codes = self.load(lane * LANE + offset);
                let signs = |bytes| u64::from(_mm256_movemask_epi8(bytes) as u32) << offset;
                plain[lane] |= signs(codes);
                finishes[lane] |= signs(_mm256_cmpgt_epi8(codes, _mm256_setzero_si256()));
            }
        }
        (Squares::from_lanes(plain), Squares::from_lanes(finishes))
    }

    #[inline]
    pub fn leads_to_the_last_square(&self, bit: usize) -> bool {
        self.0[bit] == ARRIVES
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
