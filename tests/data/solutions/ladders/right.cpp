class Solution {
public:
    int snakesAndLadders(vector<vector<int>> &board) {
        int n = board.size();
        unordered_map<int, int> rolls{{0, 0}};
        for (queue<int> waiting({0}); !waiting.empty(); waiting.pop())
            for (int at = waiting.front(), step = at + 1; step < min(at + 7, n * n); step++) {
                int cell = board[n - 1 - step / n][step / n % 2 ? n - 1 - step % n : step % n];
                int to = cell == -1 ? step : cell - 1;
                if (rolls.emplace(to, rolls[at] + 1).second) waiting.push(to);
            }
        return rolls.count(n * n - 1) ? rolls[n * n - 1] : -1;
    }
};
