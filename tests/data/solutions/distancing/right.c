#include <stdlib.h>

static int person(const char *room[5], int r, int c) {
    return r >= 0 && c >= 0 && r < 5 && c < 5 && room[r][c] == 'P';
}

int *solution(const char *places[][5], size_t places_rows, size_t places_cols) {
    int *answer = malloc(places_rows * sizeof(int));
    for (size_t k = 0; k < places_rows; k++) {
        const char **room = places[k];
        answer[k] = places_cols == 5;
        for (int r = 0; r < 5; r++)
            for (int c = 0; c < 5; c++) {
                int near = person(room, r - 1, c) + person(room, r + 1, c) + person(room, r, c - 1) + person(room, r, c + 1);
                if (room[r][c] != 'X' && near + person(room, r, c) > 1) answer[k] = 0;
            }
    }
    return answer;
}
