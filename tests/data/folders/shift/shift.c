void reverse(int* nums, int from, int to) {
    for (int swap; from < --to; from++) swap = nums[from], nums[from] = nums[to], nums[to] = swap;
}
void shiftRight(int* nums, int numsSize, int k) { reverse(nums, 0, numsSize); reverse(nums, 0, k); reverse(nums, k, numsSize); }
