class Solution {
public:
    int cut(vector<int>& nums, int k) { return nums.size() - k; }
    void shiftRight(vector<int>& nums, int k) { rotate(nums.begin(), nums.begin() + cut(nums, k), nums.end()); }
};
