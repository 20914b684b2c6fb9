import org.junit.jupiter.api.Test;

class Solution {
    public int snakesAndLadders(int[][] board) {
        int n = board.length;
        Set<Integer> seen = new HashSet<>();
        Queue<Pair<Integer, Integer>> waiting = new ArrayDeque<>();
        for (waiting.add(new Pair<>(0, 0)); !waiting.isEmpty(); waiting.remove()) {
            int at = waiting.peek().getKey(), rolls = waiting.peek().getValue();
            if (at == n * n - 1) return rolls;
            for (int step = at + 1; step < Math.min(at + 7, n * n); step++) {
                int cell = board[n - 1 - step / n][step / n % 2 == 1 ? n - 1 - step % n : step % n];
                int to = cell == -1 ? step : cell - 1;
                if (seen.add(to)) waiting.add(new Pair<>(to, rolls + 1));
            }
        }
        return -1;
    }
}
