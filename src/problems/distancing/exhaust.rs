//! All 3^25 rooms, each through the fast solver's kernel.
//!
//! The naive solver would take weeks, so its verdicts come from a table. Two people who are too
//! close, and the cells between them, lie within three consecutive rows, and whether they are too
//! close depends on nothing else. So a room is safe exactly when its rows 1 to 3, 2 to 4 and 3 to 5
//! are each safe on their own. The naive solver judges each of the 3^15 windows of three rows once.
//!
//! A room's index is its cells as 25 digits in base 3, the top left cell first.

use std::ops::Range;
use std::sync::OnceLock;

use super::case::{BLANK, Places, Room, Seat};
use super::fast::{self, Batch, Packed, Verdicts};
use super::{Distancing, naive};
use crate::engine::exhaust::{Answers, Exhaustive, Space};

/// The ways to fill a row.
const ROWS: usize = 243;
/// The places in a batch that hold a last row.
const USED: Verdicts = [!0, !0, !0, (1 << (ROWS % 64)) - 1];

impl Exhaustive for Distancing {
    fn space(&self) -> impl Space<Self> {
        Rooms::new(fast::judge)
    }
}

fn row(number: usize) -> [Seat; 5] {
    [81, 27, 9, 3, 1].map(|unit| [Seat::Table, Seat::Partition, Seat::Person][number / unit % 3])
}

fn row_numbers(index: u64) -> [usize; 5] {
    [4, 3, 2, 1, 0].map(|below| (index / (ROWS as u64).pow(below) % ROWS as u64) as usize)
}

fn bit(verdicts: &Verdicts, at: usize) -> bool {
    verdicts[at / 64] >> (at % 64) & 1 == 1
}

/// The naive solver's verdicts on three rows, worked out when they are first needed.
struct Windows(Vec<OnceLock<Verdicts>>);

impl Windows {
    fn new() -> Self {
        Self(vec![OnceLock::new(); ROWS * ROWS])
    }

    /// Which third rows are safe under these two.
    fn under(&self, first: usize, second: usize) -> &Verdicts {
        self.0[first * ROWS + second].get_or_init(|| {
            let mut verdicts = Verdicts::default();
            for third in 0..ROWS {
                let room = [row(first), row(second), row(third), BLANK[3], BLANK[4]];
                verdicts[third / 64] |= u64::from(naive::is_safe(&room, |_| {})) << (third % 64);
            }
            verdicts
        })
    }

    /// Which last rows are safe under these four.
    #[inline]
    fn last_rows(&self, [a, b, c, d]: [usize; 4]) -> &Verdicts {
        if bit(self.under(a, b), c) && bit(self.under(b, c), d) {
            self.under(c, d)
        } else {
            &[0; 4]
        }
    }
}

struct Rooms<K> {
    kernel: K,
    windows: Windows,
    /// Each row on its own as the fourth row, and as the last.
    fourth_rows: [Packed; ROWS],
    last_rows: Batch,
}

/// These rows from row `first` on. The other rows are partitions, which set no bit.
fn packed(first: usize, rows: &[[Seat; 5]]) -> Packed {
    let mut room = [[Seat::Partition; 5]; 5];
    room[first..][..rows.len()].copy_from_slice(rows);
    Packed::new(&room)
}

impl<K: Fn(&Batch) -> Verdicts> Rooms<K> {
    fn new(kernel: K) -> Self {
        Self {
            kernel,
            windows: Windows::new(),
            fourth_rows: std::array::from_fn(|number| packed(3, &[row(number)])),
            last_rows: Batch::new((0..ROWS).map(|number| packed(4, &[row(number)]))),
        }
    }

    /// Judges the room in the very batch that `check` does, so that any fault shows again.
    fn is_safe(&self, room: &Room) -> bool {
        let mut batch = Batch::new([]);
        batch.overlay(&self.last_rows, packed(0, &room[..4]));
        let verdicts = (self.kernel)(&batch);
        (0..ROWS).any(|last| row(last) == room[4] && bit(&verdicts, last))
    }
}

impl<K: Fn(&Batch) -> Verdicts + Sync> Space<Distancing> for Rooms<K> {
    const BLOCK: u64 = 3u64.pow(12);

    fn covers(&self) -> String {
        "every room of 5 by 5 cells, each counted as one case".to_owned()
    }

    fn count(&self) -> u64 {
        3u64.pow(25)
    }

    fn case(&self, index: u64) -> Places {
        Places::new([row_numbers(index).map(row), BLANK, BLANK, BLANK, BLANK])
    }

    fn solve(&self, places: &Places) -> Vec<i32> {
        let verdict = |room| i32::from(self.is_safe(room));
        places.rooms().iter().map(verdict).collect()
    }

    fn check(&self, _: &Distancing, block: Range<u64>, answers: &mut Answers) -> Result<(), u64> {
        let mut batch = Batch::new([]);
        let (mut judged, mut safe) = (0, 0);
        for first in block.step_by(ROWS * ROWS) {
            let [a, b, c, ..] = row_numbers(first);
            let top = packed(0, &[row(a), row(b), row(c)]);
            for (d, fourth) in self.fourth_rows.iter().enumerate() {
                let (people, open) = (top.people | fourth.people, top.open | fourth.open);
                batch.overlay(&self.last_rows, Packed { people, open });
                let actual = (self.kernel)(&batch);
                let expected = self.windows.last_rows([a, b, c, d]);
                for word in 0..USED.len() {
                    let wrong = (actual[word] ^ expected[word]) & USED[word];
                    if wrong != 0 {
                        let last = 64 * word + wrong.trailing_zeros() as usize;
                        return Err(first + (d * ROWS + last) as u64);
                    }
                    if expected[word] != 0 {
                        safe += u64::from(expected[word].count_ones());
                    }
                }
                judged += ROWS as u64;
            }
        }
        for (answer, count) in [(0, judged - safe), (1, safe)] {
            if count > 0 {
                *answers.entry(answer).or_default() += count;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Choices;
    use crate::engine::{Finding, Plan, Progress, Shard, Verdict, exhaust};

    fn check(kernel: impl Fn(&Batch) -> Verdicts + Sync, block: u64) -> (Finding<Places>, Answers) {
        let (number, of) = (block + 1, 3u64.pow(13));
        let plan = Plan {
            shard: Shard { number, of },
            ..Plan::new(0, 0)
        };
        exhaust::run(Distancing, &Rooms::new(kernel), &plan, &Progress::default()).unwrap()
    }

    #[test]
    fn an_index_spells_its_room() {
        assert_eq!((0..ROWS).map(row).collect::<HashSet<_>>().len(), ROWS);
        assert_eq!(Distancing.space().count(), 847_288_609_443);
        assert_eq!(row_numbers(847_288_609_442), [242; 5]);
        assert_eq!(row_numbers(5 * 243 * 243 + 7), [0, 0, 5, 0, 7]);
    }

    #[test]
    fn the_table_agrees_with_the_naive_solver_on_whole_rooms() {
        let windows = Windows::new();
        let mut choices = Choices::seeded(1, 0);
        let mut safe = 0;
        for _ in 0..600 {
            // Few people, so that a window is often the only one that is unsafe.
            let mut digit = || [0, 0, 1, 1, 1, 1, 2][choices.int(0..=6usize)];
            let top = [(); 4].map(|()| (0..5).fold(0, |number, _| 3 * number + digit()));
            for last in 0..ROWS {
                let room = [top[0], top[1], top[2], top[3], last].map(row);
                let expected = naive::is_safe(&room, |_| {});
                assert_eq!(bit(windows.last_rows(top), last), expected, "{room:?}");
                safe += u32::from(expected);
            }
        }
        assert!(safe > 10_000, "only {safe} rooms were safe");
    }

    #[test]
    fn the_kernel_passes_a_block_and_its_safe_rooms_are_counted() {
        let (space, block) = (Distancing.space(), 1_234);
        let indexes = block * 531_441..(block + 1) * 531_441;
        let is_safe = |&index: &u64| naive::is_safe(&space.case(index).rooms()[0], |_| {});
        let safe = indexes.filter(is_safe).count() as u64;
        let (finding, answers) = check(fast::judge, block);
        assert_eq!((finding.verdict, finding.cases), (Verdict::Pass, 531_441));
        assert_eq!(answers, Answers::from([(0, 531_441 - safe), (1, safe)]));
    }

    #[test]
    fn a_kernel_that_joins_the_ends_of_rows_is_caught_as_a_readable_case() {
        let leaky = |batch: &Batch| {
            let open = batch.open.map(|open| open | 1 << 23);
            fast::judge(&Batch { open, ..*batch })
        };
        let (finding, _) = check(leaky, 0);
        assert_eq!(finding.index, Some(2 * 243 + 2 * 81));
        let found = finding.counterexample.unwrap();
        let blank = r#",["OOOOO","OOOOO","OOOOO","OOOOO","OOOOO"]"#.repeat(4);
        let room = r#"["OOOOO","OOOOO","OOOOO","OOOOP","POOOO"]"#;
        assert_eq!(found.input, format!("[{room}{blank}]\n"));
        assert_eq!(found.expected, "[1,1,1,1,1]");
        assert_eq!(found.actual, "[0,1,1,1,1]");
    }

    #[test]
    fn a_fault_in_any_one_place_of_the_batch_is_caught() {
        for place in [0, 63, 64, 191, 192, 242] {
            let flipped = |batch: &Batch| {
                let mut verdicts = fast::judge(batch);
                verdicts[place / 64] ^= 1 << (place % 64);
                verdicts
            };
            let space = Rooms::new(flipped);
            let checked = space.check(&Distancing, 0..531_441, &mut Answers::new());
            assert_eq!(checked, Err(place as u64));
            let room = row_numbers(place as u64).map(row);
            assert_ne!(space.is_safe(&room), naive::is_safe(&room, |_| {}));
        }
    }
}
