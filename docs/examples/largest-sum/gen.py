"""Prints one random input. Small ones find most faults, and keep the reference quick."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 12)
print(count)
print(*(random.randint(-20, 20) for _ in range(count)))
