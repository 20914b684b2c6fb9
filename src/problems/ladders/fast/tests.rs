use super::super::case::{Board, PLAIN, SIZES};
use super::super::naive;
use super::*;
use crate::Choices;

/// A board from what its squares hold, square 1 first.
fn board(size: usize, squares: &[i32]) -> Board {
    let mut rows: Vec<Vec<i32>> = squares.chunks(size).map(<[i32]>::to_vec).collect();
    rows.iter_mut()
        .skip(1)
        .step_by(2)
        .for_each(|row| row.reverse());
    rows.reverse();
    Board::checked(size, rows.concat()).unwrap()
}

/// For each size: random boards of every density, and at each square a wall of five or six snakes
/// with a ladder to it, which needs each roll and each carry between words to be exact.
fn boards() -> impl Iterator<Item = Board> {
    SIZES.flat_map(|size| {
        let last = size * size;
        let random = (0..120).map(move |index| {
            let mut choices = Choices::seeded(size as u64, index);
            let percent = [0, 1, 5, 20, 50, 90][index as usize % 6];
            let reach = [last, 8][index as usize / 6 % 2];
            let mut squares = vec![PLAIN; last];
            for (at, square) in squares.iter_mut().enumerate().take(last - 1).skip(1) {
                if choices.int(0..=99) < percent {
                    *square = choices.int(1..=last.min(at + reach)) as i32;
                }
            }
            board(size, &squares)
        });
        let walled = (2..last.saturating_sub(6)).map(move |at| {
            let mut squares = vec![PLAIN; last];
            squares[1] = at as i32;
            squares[at..at + 5 + (at + size) % 2].fill(1);
            board(size, &squares)
        });
        random.chain(walled)
    })
}

fn agrees_with_the_reference(smallest: usize, solve: impl Fn(&Board) -> i32) {
    for board in boards().filter(|board| board.size() >= smallest) {
        assert_eq!(solve(&board), naive::solve(&board, |_| {}), "{board:?}");
    }
}

#[test]
fn the_chosen_back_end_agrees_with_the_reference() {
    agrees_with_the_reference(2, solve);
}

#[test]
fn portable_agrees_with_the_reference() {
    agrees_with_the_reference(2, solve_portable);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_agrees_with_the_reference() {
    if !avx2::is_supported() {
        return eprintln!("skipped: this processor lacks AVX2 or BMI");
    }
    agrees_with_the_reference(6, |board| avx2::solve(board).unwrap());
}

#[test]
fn a_roll_takes_one_jump_and_no_second() {
    let mut squares = [PLAIN; 25];
    (squares[1], squares[9]) = (10, 25);
    assert_eq!(solve(&board(5, &squares)), 2);
}
