input()
a = input().split()
print(*next(((1, j + 1) for j in range(len(a)) if a[j] != a[0]), (0, 0)))
