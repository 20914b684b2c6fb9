# The mean of three numbers.
print("%.9f" % (sum(map(int, input().split())) / 3))
