input()
a = list(map(int, input().split()))
print(*((a.index(min(a)) + 1, a.index(max(a)) + 1) if min(a) < max(a) else (0, 0)))
