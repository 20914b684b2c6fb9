impl Solution {
    pub fn shift_right(nums: &mut Vec<i32>, k: i32) {
        nums.rotate_right(k as usize);
    }
}
