input()
a = list(map(int, input().split()))
print(a[100])
