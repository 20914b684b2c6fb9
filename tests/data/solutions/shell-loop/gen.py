import random
import sys

random.seed(int(sys.argv[1]))
size = random.randint(2, 10)
cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)][1:]
apples = random.sample(cells, random.randint(0, min(10, len(cells))))
seconds = sorted(random.sample(range(1, 40), random.randint(1, 10)))
print(size)
print(len(apples))
for row, col in apples:
    print(row, col)
print(len(seconds))
for second in seconds:
    print(second, random.choice("LD"))
