"""The reference: the largest sum of one or more consecutive numbers, by trying every run."""

count = int(input())
numbers = list(map(int, input().split()))
runs = [numbers[start:end] for end in range(count + 1) for start in range(end)]
print(max(map(sum, runs)))
