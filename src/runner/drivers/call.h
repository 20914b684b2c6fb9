/* Goes before a C solution: reads each call's arguments and reports its result.
 *
 * A leaf is the letter for what the innermost list holds: i int, l long long, h short, b bool,
 * c char, d double, f float, s a string, T a tree and L a linked list.
 *
 * Each array is as long as its contents, so that a checked build sees a step outside it. Nothing is
 * freed, so that a solution's own `malloc` finds none of our leftovers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A result with more nodes than this has a cycle. */
enum { gridcheck_most_nodes = 1000000 };

/* The judges' nodes, which a solution declares under its own names. */
struct __attribute__((may_alias)) gridcheck_tree { int val; struct gridcheck_tree *left, *right; };
struct __attribute__((may_alias)) gridcheck_link { int val; struct gridcheck_link *next; };

struct gridcheck_value {
    char *text; /* a string's letters or a word, and NULL for a list */
    int is_string, count;
    struct gridcheck_value *first, *next;
};

/* Reads JSON without spaces. */
static inline struct gridcheck_value *gridcheck_parse(char **at) {
    struct gridcheck_value *value = calloc(1, sizeof *value), **place = &value->first;
    if (**at == '[') {
        for (++*at; **at != ']'; place = &(*place)->next, value->count++) {
            if (**at == ',') ++*at;
            *place = gridcheck_parse(at);
        }
        ++*at;
        return value;
    }
    char *start = *at, *end = *at;
    value->is_string = **at == '"';
    if (value->is_string) {
        for (++*at; **at != '"'; ++*at) {
            if (**at == '\\' && *++*at == 'u') {
                char digits[3] = {(*at)[3], (*at)[4], 0};
                *at += 4;
                **at = (char)strtol(digits, NULL, 16);
            }
            *end++ = **at;
        }
        ++*at;
    } else {
        end = *at += strcspn(*at, ",]\n");
    }
    value->text = memcpy(calloc((size_t)(end - start) + 1, 1), start, (size_t)(end - start));
    return value;
}

/* NULL if no line is left. */
static inline struct gridcheck_value *gridcheck_line(void) {
    char *line = NULL;
    size_t room = 0;
    return getline(&line, &room, stdin) < 2 ? NULL : gridcheck_parse(&line);
}

static inline void gridcheck_expect(int fits) {
    if (fits) return;
    fputs("[it cannot be called] the case has another kind of value than a parameter's type\n", stderr);
    exit(1);
}

static inline size_t gridcheck_size(int depth, char leaf) {
    if (depth > 0 || strchr("sTL", leaf)) return sizeof(void *);
    return strchr("ld", leaf) ? 8 : strchr("if", leaf) ? 4 : leaf == 'h' ? 2 : 1;
}

static inline void *gridcheck_nodes(const struct gridcheck_value *list, char leaf) {
    struct gridcheck_tree *root = NULL, ***places = malloc((2 * (size_t)list->count + 1) * sizeof *places);
    struct gridcheck_link *head = NULL, **tail = &head;
    int at = 0, count = 1;
    places[0] = &root;
    for (const struct gridcheck_value *item = list->first; item; item = item->next, at++) {
        if (leaf == 'L') {
            *tail = calloc(1, sizeof **tail);
            (*tail)->val = atoi(item->text);
            tail = &(*tail)->next;
        } else if (item->text[0] != 'n' && at < count) {
            struct gridcheck_tree *node = *places[at] = calloc(1, sizeof *node);
            node->val = atoi(item->text);
            places[count++] = &node->left;
            places[count++] = &node->right;
        }
    }
    return leaf == 'L' ? (void *)head : (void *)root;
}

/* A value of any leaf, or a pointer to a list. */
union gridcheck_cell { int i; long long l; short h; char b, c; double d; float f; void *p; };

static inline union gridcheck_cell gridcheck_read(const struct gridcheck_value *value, int depth, char leaf) {
    union gridcheck_cell cell = {0};
    gridcheck_expect((depth > 0 || leaf == 'T' || leaf == 'L') == !value->text);
    if (depth > 0) {
        size_t size = gridcheck_size(depth - 1, leaf);
        char *place = cell.p = malloc((size_t)value->count * size);
        for (const struct gridcheck_value *item = value->first; item; item = item->next, place += size) {
            union gridcheck_cell own = gridcheck_read(item, depth - 1, leaf);
            memcpy(place, &own, size);
        }
        return cell;
    }
    if (!value->text) {
        cell.p = gridcheck_nodes(value, leaf);
        return cell;
    }
    gridcheck_expect(value->is_string ? leaf == 's' || (leaf == 'c' && strlen(value->text) == 1) : leaf != 's');
    long long whole = value->is_string ? value->text[0] : value->text[0] == 't' ? 1 : atoll(value->text);
    switch (leaf) {
    case 's': cell.p = value->text; break;
    case 'd': cell.d = atof(value->text); break;
    case 'f': cell.f = (float)atof(value->text); break;
    case 'l': cell.l = whole; break;
    case 'i': cell.i = (int)whole; break;
    case 'h': cell.h = (short)whole; break;
    default: cell.c = (char)whole;
    }
    return cell;
}

/* The length of each row. */
static inline int *gridcheck_lengths(const struct gridcheck_value *rows) {
    int *lengths = malloc((size_t)rows->count * sizeof(int)), *place = lengths;
    for (const struct gridcheck_value *row = rows->first; row; row = row->next) *place++ = row->count;
    return lengths;
}

/* A table with its rows one after another. */
static inline void *gridcheck_flat(const struct gridcheck_value *rows, char leaf) {
    size_t size = gridcheck_size(0, leaf), cells = 0;
    const struct gridcheck_value *row;
    for (row = rows->first; row; row = row->next) cells += (size_t)row->count;
    char *table = malloc(cells * size), *place = table;
    for (row = rows->first; row; place += (size_t)row->count * size, row = row->next) {
        memcpy(place, gridcheck_read(row, 1, leaf).p, (size_t)row->count * size);
    }
    return table;
}

static inline void gridcheck_write_text(FILE *out, const char *text, size_t length) {
    fputc('"', out);
    for (; length > 0; text++, length--) {
        int is_special = *text == '"' || *text == '\\' || (unsigned char)*text < ' ';
        fprintf(out, is_special ? "\\u%04x" : "%c", *text);
    }
    fputc('"', out);
}

static inline void gridcheck_write_list(FILE *out, const struct gridcheck_link *head) {
    const struct gridcheck_link *node = head;
    for (int count = 0; node && count < gridcheck_most_nodes; count++) node = node->next;
    if (node) {
        fputs("a list with a cycle", out);
        return;
    }
    fputc('[', out);
    for (node = head; node; node = node->next) fprintf(out, node == head ? "%d" : ",%d", node->val);
    fputc(']', out);
}

static inline void gridcheck_write_tree(FILE *out, const struct gridcheck_tree *root) {
    static const struct gridcheck_tree **nodes;
    int count = 1;
    if (!nodes) nodes = malloc((gridcheck_most_nodes + 2) * sizeof *nodes);
    nodes[0] = root;
    for (int at = 0; at < count && count <= gridcheck_most_nodes; at++) {
        if (!nodes[at]) continue;
        nodes[count++] = nodes[at]->left;
        nodes[count++] = nodes[at]->right;
    }
    if (count > gridcheck_most_nodes) {
        fputs("a tree with a cycle", out);
        return;
    }
    while (count > 0 && !nodes[count - 1]) count--;
    fputc('[', out);
    for (int at = 0; at < count; at++) {
        if (at) fputc(',', out);
        if (nodes[at]) fprintf(out, "%d", nodes[at]->val);
        else fputs("null", out);
    }
    fputc(']', out);
}

/* `count` and `lengths` are those of a list and of its rows. */
static inline void gridcheck_write(FILE *out, union gridcheck_cell cell, int depth, char leaf, int count, const int *lengths) {
    if ((depth > 0 && count > 0 && (!cell.p || (depth > 1 && !lengths))) || (depth == 0 && leaf == 's' && !cell.p)) {
        fputs("NULL", out);
    } else if (depth > 0) {
        size_t size = gridcheck_size(depth - 1, leaf);
        fputc('[', out);
        for (int at = 0; at < count; at++) {
            union gridcheck_cell item;
            memcpy(&item, (const char *)cell.p + (size_t)at * size, size);
            if (at) fputc(',', out);
            gridcheck_write(out, item, depth - 1, leaf, depth > 1 ? lengths[at] : 0, NULL);
        }
        fputc(']', out);
    } else {
        switch (leaf) {
        case 'T': gridcheck_write_tree(out, cell.p); break;
        case 'L': gridcheck_write_list(out, cell.p); break;
        case 's': gridcheck_write_text(out, cell.p, strlen(cell.p)); break;
        case 'c': gridcheck_write_text(out, &cell.c, 1); break;
        case 'b': fputs(cell.b ? "true" : "false", out); break;
        case 'd': fprintf(out, "%.15g", cell.d); break;
        case 'f': fprintf(out, "%.15g", (double)cell.f); break;
        default: fprintf(out, "%lld", leaf == 'l' ? cell.l : leaf == 'i' ? cell.i : cell.h);
        }
    }
}

/* A result is held back until it is whole, so that a crash while it is read leaves none. */
struct gridcheck_result { FILE *out; char *text; size_t length; };

static inline void gridcheck_begin(struct gridcheck_result *result) {
    result->out = open_memstream(&result->text, &result->length);
}

static inline void gridcheck_report(struct gridcheck_result *result) {
    fflush(result->out);
    dprintf(atoi(getenv("GRIDCHECK_RESULT")), "%s\n", result->text);
}
