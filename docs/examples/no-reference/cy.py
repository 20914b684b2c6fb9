from itertools import accumulate

input()
sums = [0, *accumulate(map(int, input().split()))]
print(max(s - low for s, low in zip(sums[1:], accumulate(sums, min))))
