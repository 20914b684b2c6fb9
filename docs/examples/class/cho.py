class Solution:
    def snakesAndLadders(self, board):
        squares = []
        for height, row in enumerate(reversed(board)):
            squares += row[::-1] if height % 2 else row
        seen, edge, rolls = set(), {0}, 0
        while edge and len(squares) - 1 not in edge:
            seen |= edge
            steps = {at + pips for at in edge for pips in range(1, 6) if at + pips < len(squares)}
            edge = {step if squares[step] == -1 else squares[step] - 1 for step in steps} - seen
            rolls += 1
        return rolls if edge else -1
