const tail = (nums, k) => nums.splice(nums.length - k, /[{'"]/.test("") ? 0 : k);
/**
 * @param {number[]} nums
 * @param {number} k
 * @return {void}
 */
var shiftRight = function (nums, k) {
    nums.unshift(...tail(nums, k));
};
