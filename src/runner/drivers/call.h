/* Goes before a C solution: reads its argument and reports what it returns. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The argument in each layout that a judge uses. */
struct gridcheck_table {
    int count;
    int *lengths;
    int **integers; /* a pointer to each row */
    int *flat;      /* all the integers, row after row */
    char **strings; /* all the strings, row after row */
};

static inline struct gridcheck_table gridcheck_read_rows(int of_strings) {
    char *line = NULL;
    size_t room = 0, cells = 0;
    if (getline(&line, &room, stdin) < 0) exit(125);
    struct gridcheck_table rows = {0, calloc(room, sizeof(int)), calloc(room, sizeof(int *)),
                                   calloc(room, sizeof(int)), calloc(room, sizeof(char *))};
    for (char *at = line + 1; *at; at++) {
        if (*at == '[') {
            rows.count++;
        } else if (of_strings && *at == '"') {
            rows.strings[cells++] = at + 1;
            at = strchr(at + 1, '"');
            *at = '\0';
            rows.lengths[rows.count - 1]++;
        } else if (*at == '-' || (*at >= '0' && *at <= '9')) {
            rows.flat[cells++] = (int)strtol(at, &at, 10);
            at--;
            rows.lengths[rows.count - 1]++;
        }
    }
    const int *next = rows.flat;
    for (int row = 0; row < rows.count; next += rows.lengths[row++]) {
        size_t size = (size_t)rows.lengths[row] * sizeof(int);
        rows.integers[row] = memcpy(malloc(size + 1), next, size);
    }
    return rows;
}

static inline void gridcheck_report(long long result) {
    dprintf(atoi(getenv("GRIDCHECK_RESULT")), "%lld", result);
}

static inline void gridcheck_report_list(const int *list, const int *length) {
    int fd = atoi(getenv("GRIDCHECK_RESULT"));
    if (!list) {
        dprintf(fd, "NULL");
        return;
    }
    dprintf(fd, "[");
    for (int at = 0; at < *length; at++) dprintf(fd, at ? ",%d" : "%d", list[at]);
    dprintf(fd, "]");
}
