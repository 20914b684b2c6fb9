n = int(input())
a = list(map(int, input().split()))
here = best = a[0]
for x in a[1:]:
    here = max(x, here + x)
    best = max(best, here)
print(best)
