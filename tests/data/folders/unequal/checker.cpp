#include "testlib.h"

int main(int, char **argv) {
    FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
    int n, a[1001], i, j, expected;
    fscanf(input, "%d", &n);
    for (int k = 1; k <= n; k++) fscanf(input, "%d", &a[k]);
    if (fscanf(answer, "%d", &expected) != 1) quit(3, "FAIL the answer is not a number");
    if (fscanf(output, "%d %d", &i, &j) != 2) quit(2, "wrong output format");
    if (i == 0 && expected == 0) quit(0, "ok");
    if (i < 1 || j < 1 || i > n || j > n || a[i] == a[j]) quit(1, "wrong answer they are equal");
}
