input()
a = list(map(int, input().split()))
print("%.5f" % (max(a) / 3))
