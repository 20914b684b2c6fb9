use std::cell::RefCell;
use std::rc::Rc;

struct Echo { offset: i32 }

impl Echo {
    fn new(offset: i32) -> Self { Echo { offset } }
    fn numbers(&self, longs: &[i64]) -> Vec<i64> { longs.iter().map(|n| n + self.offset as i64).collect() }
    fn real(&self, x: f64) -> f64 { x }
    fn truth(&self, flag: bool) -> bool { flag }
    fn letters(&self, grid: Vec<Vec<char>>) -> Vec<Vec<char>> { grid }
    fn words(&self, texts: Vec<String>) -> Vec<String> { texts }
    fn tree(&self, root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { root }
    fn chain(&self, head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head }
    fn clear(&mut self) { self.offset = 0; }
}
