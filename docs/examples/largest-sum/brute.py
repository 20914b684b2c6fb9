"""The reference: the largest sum of one or more consecutive numbers, by trying every run."""

count = int(input())
numbers = list(map(int, input().split()))
print(max(sum(numbers[start:end]) for start in range(count) for end in range(start + 1, count + 1)))
