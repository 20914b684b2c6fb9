#include "testlib.h"

int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = 20 + rand() % 30;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", 1 + rand() % 999, i + 1 < n ? ' ' : '\n');
}
