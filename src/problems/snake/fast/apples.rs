//! Finds the apples on a straight run with four look-ups and no loop.

use crate::problems::snake::case::Cell;

/// Bit `i` stands for the input's apple `i`.
pub(super) type AppleSet = u128;

pub(super) struct Apples<const LINES: usize> {
    /// `before[0][r]` holds the apples above row `r`, and `before[1][c]` those left of column `c`.
    before: [[AppleSet; LINES]; 2],
}

impl<const LINES: usize> Apples<LINES> {
    pub const NONE: Self = Self {
        before: [[0; LINES]; 2],
    };

    /// Fills an empty table where it lies, as moving one costs as much as filling it.
    #[inline]
    pub fn place(&mut self, apples: &[Cell]) {
        let [rows, cols] = &mut self.before;
        let mut bit = 1;
        for apple in apples {
            rows[apple.row as usize + 1] |= bit;
            cols[apple.col as usize + 1] |= bit;
            bit <<= 1;
        }
        for line in 1..LINES {
            rows[line] |= rows[line - 1];
            cols[line] |= cols[line - 1];
        }
    }

    /// The apples on row or column `line` from `from` to `to`, both included, in either order.
    #[inline]
    pub fn between(&self, horizontal: bool, line: i32, from: i32, to: i32) -> AppleSet {
        let band = |axis: bool, low: i32, high: i32| {
            let before = &self.before[usize::from(axis)];
            before[high as usize + 1] ^ before[low as usize]
        };
        band(!horizontal, line, line) & band(horizontal, from.min(to), from.max(to))
    }
}
