# The largest number in a list.
input()
print(max(map(int, input().split())))
