use std::collections::{HashMap, HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || match words.next().unwrap() {
        "D" => 1,
        "L" => -1,
        number => number.parse::<i32>().unwrap(),
    };
    let size = next();
    let mut apples: HashSet<_> = (0..next()).map(|_| (next(), next())).collect();
    let turns: HashMap<_, _> = (0..next()).map(|_| (next(), next())).collect();
    let (mut body, mut way) = (VecDeque::from([(1, 1)]), (0, 1));
    for second in 1.. {
        let head = (body[0].0 + way.0, body[0].1 + way.1);
        if head.0.min(head.1) < 1 || head.0.max(head.1) > size || body.contains(&head) {
            return println!("{second}");
        }
        body.push_front(head);
        if !apples.remove(&head) {
            body.pop_back();
        }
        if let Some(sign) = turns.get(&second) {
            way = (sign * way.1, -sign * way.0);
        }
    }
}
