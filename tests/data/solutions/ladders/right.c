int snakesAndLadders(int **board, int boardSize, int *boardColSize) {
    int n = boardColSize[boardSize - 1], rolls[400], waiting[400] = {0}, count = 1;
    memset(rolls, -1, sizeof rolls);
    rolls[0] = 0;
    for (int *at = waiting; at < waiting + count; at++)
        for (int step = *at + 1; step <= *at + 6 && step < n * n; step++) {
            bool backwards = step / n % 2;
            int cell = board[n - 1 - step / n][backwards ? n - 1 - step % n : step % n];
            int to = cell == -1 ? step : cell - 1;
            if (rolls[to] == -1) rolls[waiting[count++] = to] = rolls[*at] + 1;
        }
    return rolls[n * n - 1];
}
