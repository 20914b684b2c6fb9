#!/usr/bin/env python3
"""Exits with 42 only on a valid input."""

import re
import sys

NUMBER = "(?:0|-?[1-9][0-9]*)"

parts = re.fullmatch(f"({NUMBER})\n({NUMBER}(?: {NUMBER})*)\n", sys.stdin.read())
if parts is None:
    sys.exit("expected a count on one line, and the numbers on the next")
count, numbers = int(parts[1]), list(map(int, parts[2].split()))
if count != len(numbers) or count > 100:
    sys.exit("the count must be that of the numbers, and at most 100")
if any(abs(number) > 1000 for number in numbers):
    sys.exit("each number must be from -1000 to 1000")
sys.exit(42)
