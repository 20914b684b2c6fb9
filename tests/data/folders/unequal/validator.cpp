#include "testlib.h"

int main() {
    int n = strict(2, 1000, '\n');
    for (int i = 0; i < n; i++) strict(1, 999, i + 1 < n ? ' ' : '\n');
    if (getchar() != EOF) quit(3, "FAIL expected the end");
}
