# Forgets one corner.
height, width = map(int, input().split())
rows = [input() for _ in range(height)]
print(sum(rows[y][x : x + 2] + rows[y + 1][x] == "###" for y in range(height - 1) for x in range(width - 1)))
