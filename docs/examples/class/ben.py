class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        squares = [0, *chain(*(row[::-1] if h % 2 else row for h, row in enumerate(board[::-1])))]
        rolls = defaultdict(lambda: inf, {1: 0})
        waiting = collections.deque([1])
        while waiting:
            at = waiting.popleft()
            for step in range(at + 1, min(at + 6, len(squares))):
                to = step if squares[step] == -1 else squares[step]
                if rolls[to] == inf:
                    rolls[to] = rolls[at] + 1
                    waiting.append(to)
        return -1 if rolls[len(squares) - 1] == inf else rolls[len(squares) - 1]
