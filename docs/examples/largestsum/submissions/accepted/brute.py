#!/usr/bin/env python3
count = int(input())
numbers = list(map(int, input().split()))
runs = [numbers[start:end] for end in range(count + 1) for start in range(end)]
print(max(map(sum, runs)))
