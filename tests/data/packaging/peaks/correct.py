input()
a = list(map(int, input().split()))
print(max(a) / 3)
