input()
assert input() != "9 9"
