import sys
from collections import deque

read = sys.stdin.readline
size = int(read())
apples = {tuple(map(int, read().split())) for _ in range(int(read()))}
turns = {int(x): side for x, side in (read().split() for _ in range(int(read())))}

body, taken = deque([(1, 1)]), {(1, 1)}
row, col, down, right, second = 1, 1, 0, 1, 0
while True:
    second += 1
    row, col = row + down, col + right
    if not (1 <= row <= size and 1 <= col <= size) or (row, col) in taken:
        break
    body.append((row, col))
    taken.add((row, col))
    if (row, col) in apples:
        apples.remove((row, col))
    else:
        taken.remove(body.popleft())
    if second in turns:
        down, right = (right, -down) if turns[second] == "D" else (-right, down)
print(second)
