// The tests put this where testlib.h would be. It has only what their programs need.
#include <stdio.h>
#include <stdlib.h>

static void quit(int status, const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(status);
}

// Reads a number within its bounds, and the character that must follow it.
static int strict(int least, int most, int after) {
    int value = 0, digits = 0, next;
    while ((next = getchar()) >= '0' && next <= '9' && digits++ < 6) value = value * 10 + next - '0';
    if (!digits || next != after || value < least || value > most) quit(3, "FAIL a bad number");
    return value;
}
