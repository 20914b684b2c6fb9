class Solution {
    int place(int at, int count) { return at % count; }
    public void shiftRight(int[] nums, int k) {
        int[] old = nums.clone();
        for (int at = 0; at < old.length; at++) nums[place(at + k, old.length)] = old[at];
    }
}
