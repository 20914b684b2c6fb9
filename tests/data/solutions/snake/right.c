#include <stdio.h>

/* entered[r][c] is the second in which the head was last there, plus one. */
int entered[102][102], apple[102][102];
char turn[20000];

int main(void) {
    int size, count, r, c, length = 1, down = 0, right = 1;
    for (scanf("%d %d", &size, &count); count--; apple[r][c] = 1) scanf("%d %d", &r, &c);
    for (scanf("%d", &count); count--; scanf(" %c", &turn[r])) scanf("%d", &r);
    entered[r = 1][c = 1] = 1;
    for (int second = 1;; second++) {
        r += down, c += right;
        if (r < 1 || c < 1 || r > size || c > size || entered[r][c] > second - length) {
            printf("%d\n", second);
            return 0;
        }
        entered[r][c] = second + 1;
        length += apple[r][c];
        apple[r][c] = 0;
        int sign = turn[second] == 'D' ? 1 : -1, was = down;
        if (turn[second]) down = sign * right, right = -sign * was;
    }
}
