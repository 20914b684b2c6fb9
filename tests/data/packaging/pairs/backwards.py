input()
a = input().split()
others = [i + 1 for i, item in enumerate(a) if item != a[0]]
print(*((others[-1], 1) if others else (0, 0)))
