import sys

case, output, answer = (open(path).read().split() for path in sys.argv[1:4])
i, j = map(int, output)
if answer == ["0", "0"]:
    sys.exit((i, j) != (0, 0))
sys.exit(not (min(i, j) >= 1 and case[i] != case[j]))
