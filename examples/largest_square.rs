//! A problem of your own: the side of the largest square of free cells in a yard.
//!
//! `cargo run --example largest_square` passes a right solver and catches a wrong one.

use gridcheck::{Check, Choices, ParseError, Problem};

struct LargestSquare;

/// Rows of equal length, at least one by one. `true` is a rock.
type Yard = Vec<Vec<bool>>;

impl Problem for LargestSquare {
    type Case = Yard;
    type Answer = usize;

    fn parse(&self, text: &str) -> Result<Yard, ParseError> {
        let yard: Yard = text
            .lines()
            .map(|line| line.chars().map(|cell| cell == '#').collect())
            .collect();
        let is_rectangle = yard
            .first()
            .is_some_and(|top| !top.is_empty() && yard.iter().all(|row| row.len() == top.len()));
        if is_rectangle && self.print(&yard).trim_end() == text.trim_end() {
            Ok(yard)
        } else {
            Err(ParseError::new(
                "a yard is rows of . and #, all of one length",
            ))
        }
    }

    fn print(&self, yard: &Yard) -> String {
        let letter = |&rock: &bool| if rock { '#' } else { '.' };
        yard.iter()
            .flat_map(|row| row.iter().map(letter).chain(['\n']))
            .collect()
    }

    // The lowest draws give the simplest yard, one free cell. That is all that shrinking needs.
    fn generate(&self, choices: &mut Choices<'_>) -> Yard {
        let (rows, cols) = (choices.int(1..=12), choices.int(1..=12));
        let rocks_in_ten = choices.int(1..=5);
        (0..rows)
            .map(|_| {
                (0..cols)
                    .map(|_| choices.chance(rocks_in_ten, 10))
                    .collect()
            })
            .collect()
    }

    // Looks at every cell of every square.
    fn reference(&self, yard: &Yard) -> usize {
        let is_free =
            |row: usize, col: usize| yard.get(row).and_then(|cells| cells.get(col)) == Some(&false);
        let mut largest = 0;
        for top in 0..yard.len() {
            for left in 0..yard[0].len() {
                for side in 1..=yard.len() {
                    if (top..top + side).all(|row| (left..left + side).all(|col| is_free(row, col)))
                    {
                        largest = largest.max(side);
                    }
                }
            }
        }
        largest
    }
}

/// The usual table: a square that ends at a cell grows out of those above, left and diagonal.
fn by_table(yard: &Yard, grow: fn(usize, usize, usize) -> usize) -> usize {
    let mut sides = vec![vec![0; yard[0].len() + 1]; yard.len() + 1];
    for (row, cells) in yard.iter().enumerate() {
        for (col, _) in cells.iter().enumerate().filter(|(_, rock)| !**rock) {
            sides[row + 1][col + 1] =
                grow(sides[row][col + 1], sides[row + 1][col], sides[row][col]);
        }
    }
    sides.into_iter().flatten().max().unwrap_or(0)
}

fn right(yard: &Yard) -> usize {
    by_table(yard, |above, left, diagonal| {
        1 + above.min(left).min(diagonal)
    })
}

fn forgets_the_diagonal(yard: &Yard) -> usize {
    by_table(yard, |above, left, _| 1 + above.min(left))
}

fn main() {
    // In a test this is `gridcheck::check(LargestSquare, right)`, which also keeps what it finds.
    let check = || Check::new(LargestSquare).seed(1).without_corpus();
    check().assert(right);

    let failure = check()
        .run(forgets_the_diagonal)
        .expect_err("the wrong solver is caught");
    println!("\n{failure}");
    assert_eq!(
        failure.case(),
        Some(&vec![vec![true, false], vec![false, false]])
    );
}

#[test]
fn the_example_runs() {
    main();
}
