class Solution:
    def snakesAndLadders(self, board):
        return len(xrange(len(board)))
