use crate::Solution;

impl Solution {
    pub fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
        let n = board.len();
        let mut rolls = vec![-1; n * n];
        rolls[0] = 0;
        let mut waiting = VecDeque::from([0]);
        while let Some(at) = waiting.pop_front() {
            for step in at + 1..(at + 7).min(n * n) {
                let col = if step / n % 2 == 1 { n - 1 - step % n } else { step % n };
                let cell = board[n - 1 - step / n][col];
                let to = if cell == -1 { step } else { cell as usize - 1 };
                if rolls[to] == -1 {
                    rolls[to] = rolls[at] + 1;
                    waiting.push_back(to);
                }
            }
        }
        rolls[n * n - 1]
    }
}

fn main() {
    panic!("its own main is not run");
}
