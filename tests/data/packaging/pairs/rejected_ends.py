n = int(input())
a = input().split()
print(*((1, n) if a[0] != a[-1] else (0, 0)))
