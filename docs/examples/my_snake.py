from collections import deque

size = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))

body = deque([(1, 1)])
down, right, second = 0, 1, 0
while True:
    second += 1
    row, col = body[-1][0] + down, body[-1][1] + right
    if (row, col) in apples:
        apples.remove((row, col))
    else:
        body.popleft()
    if not (1 <= row <= size and 1 <= col <= size) or (row, col) in body:
        break
    body.append((row, col))
    side = turns.get(str(second))
    if side:
        down, right = (right, -down) if side == "D" else (-right, down)
print(second)
