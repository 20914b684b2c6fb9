"""The solution under test. It passes the sample, but it is wrong: `gridcheck hunt` shows where."""

input()
best = ending_here = 0
for number in map(int, input().split()):
    ending_here = max(number, ending_here + number)
    best = max(best, ending_here)
print(best)
