print("%.5f" % (sum(map(int, input().split())) / 3))
