class Solution:
    def cut(self, nums, k):
        return nums[len(nums) - k:], nums[:len(nums) - k]

    def shiftRight(self, nums: List[int], k: int) -> None:
        nums[:] = chain(*self.cut(nums, k))
