#!/usr/bin/env python3
input()
best = ending_here = 0
for number in map(int, input().split()):
    ending_here = max(number, ending_here + number)
    best = max(best, ending_here)
print(best)
