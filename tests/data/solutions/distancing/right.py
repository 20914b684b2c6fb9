def is_safe(room):
    for r in range(5):
        for c in range(5):
            around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
            people = sum(room[y][x] == "P" for y, x in around if 0 <= y < 5 and 0 <= x < 5)
            if people >= {"P": 1, "O": 2, "X": 5}[room[r][c]]:
                return 0
    return 1


def solution(places):
    return [is_safe(room) for room in places]
