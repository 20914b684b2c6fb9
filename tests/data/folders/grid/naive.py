# How many two-by-two squares are all wall.
height, width = map(int, input().split())
rows = [input() for _ in range(height)]
print(sum(rows[y][x : x + 2] + rows[y + 1][x : x + 2] == "####" for y in range(height - 1) for x in range(width - 1)))
