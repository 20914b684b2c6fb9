// Goes before a C++ solution: reads each call's arguments by their types, and reports its result.
// It includes little, because a solution may use any name that its own headers leave free.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace gridcheck {

// A result with more nodes than this has a cycle.
const size_t most_nodes = 1000000;

// `function` is a __PRETTY_FUNCTION__ that names the type.
[[noreturn]] inline void refuse(const char *why, const char *function) {
    const char *type = std::strstr(function, "T = ");
    type = type ? type + 4 : function;
    std::fprintf(stderr, "[it cannot be called] %s %.*s\n", why, static_cast<int>(std::strcspn(type, ";]")), type);
    std::exit(1);
}

// One line of JSON without spaces. It is read in place, as a checked build is not optimized.
struct Reader {
    char *line = nullptr, *at = nullptr;
    size_t room = 0;

    bool next_line() { return ::getline(&line, &room, stdin) > 1 && (at = line); }
    bool take(char c) { return *at == c && ++at; }
    // Whether the open list has another item.
    bool more() { return take(',') || !take(']'); }
    const char *word() {
        const char *start = at;
        while (*at != ',' && *at != ']' && *at > ' ') at++;
        return start;
    }
    // After its first quote.
    void text(std::string &text) {
        char *start = at, *end = at;
        for (; *at != '"'; at++) {
            if (*at == '\\' && *++at == 'u') {
                char digits[3] = {at[3], at[4], 0};
                *(at += 4) = static_cast<char>(std::strtol(digits, nullptr, 16));
            }
            *end++ = *at;
        }
        at++;
        text.assign(start, static_cast<size_t>(end - start));
    }
};

template <class T> void expect(bool fits) {
    if (!fits) refuse("the case has another kind of value for", __PRETTY_FUNCTION__);
}

template <class T> using Plain = typename std::remove_cv<typename std::remove_reference<T>::type>::type;
template <class T, class Result = void> using IfNumber = typename std::enable_if<std::is_arithmetic<T>::value, Result>::type;

// The last argument puts the overloads for known types before the one that refuses.
template <class T> void read(Reader &, T &, long) { refuse("no argument can have the type", __PRETTY_FUNCTION__); }

template <class T> IfNumber<T> read(Reader &in, T &value, int) {
    if (std::is_same<T, char>::value && in.take('"')) {
        std::string letter;
        in.text(letter);
        expect<T>(letter.size() == 1);
        value = static_cast<T>(letter[0]);
        return;
    }
    const char *word = in.word();
    expect<T>(word[0] != '"' && word[0] != '[');
    if (std::is_floating_point<T>::value) value = static_cast<T>(std::strtod(word, nullptr));
    else if (word[0] == '-') value = static_cast<T>(std::strtoll(word, nullptr, 10));
    else value = static_cast<T>(word[0] == 't' ? 1 : std::strtoull(word, nullptr, 10));
}

inline void read(Reader &in, std::string &text, int) {
    expect<std::string>(in.take('"'));
    in.text(text);
}

// How many items the open list has.
inline size_t count_items(const char *at) {
    size_t count = *at != ']';
    for (int depth = 0; depth >= 0; at++) {
        if (*at == '"') {
            while (*++at != '"') at += *at == '\\';
        }
        depth += (*at == '[') - (*at == ']');
        count += *at == ',' && depth == 0;
    }
    return count;
}

template <class T> void read(Reader &in, std::vector<T> &list, int) {
    expect<std::vector<T>>(in.take('['));
    list.resize(count_items(in.at));
    for (T *item = list.data(); in.more(); item++) read(in, *item, 0);
}

inline void read(Reader &in, std::vector<bool> &list, int) {
    expect<std::vector<bool>>(in.take('['));
    for (bool item; in.more(); list.push_back(item)) read(in, item, 0);
}

// A solution may define its own node, with either constructor.
template <class Node> auto new_node(int value, int) -> decltype(new Node(value)) { return new Node(value); }
template <class Node> Node *new_node(int, long) { return new Node(); }

template <class Node> Node *read_node(Reader &in) {
    const char *word = in.word();
    if (word[0] == 'n') return nullptr;
    Node *node = new_node<Node>(0, 0);
    node->val = std::atoi(word);
    return node;
}

template <class Node> auto read(Reader &in, Node *&head, int) -> decltype(head->next, void()) {
    expect<Node>(in.take('['));
    Node **place = &head;
    for (; in.more(); place = &(*place)->next) *place = read_node<Node>(in);
    *place = nullptr;
}

template <class Node> auto read(Reader &in, Node *&root, int) -> decltype(root->left, void()) {
    expect<Node>(in.take('['));
    std::vector<Node **> places(1, &root);
    for (size_t at = 0; in.more(); at++) {
        Node *node = read_node<Node>(in);
        if (!node || at >= places.size()) continue;
        *places[at] = node;
        node->left = node->right = nullptr;
        places.push_back(&node->left);
        places.push_back(&node->right);
    }
}

template <class... T> struct Types {};
template <class Function> struct ParametersOf;
template <class... T> struct ParametersOf<void(T...)> { typedef Types<T...> type; };
template <int place, class List> struct At;
template <class First, class... Rest> struct At<0, Types<First, Rest...>> { typedef Plain<First> type; };
template <int place, class First, class... Rest> struct At<place, Types<First, Rest...>> : At<place - 1, Types<Rest...>> {};

template <int place, class List> typename At<place, List>::type argument(Reader &in) {
    typename At<place, List>::type value = typename At<place, List>::type();
    read(in, value, 0);
    return value;
}

struct Writer {
    std::string line;
    // Whether the judge takes a `bool` for a number.
    bool wants_integers = false;

    void item() { if (line.back() != '[') line += ','; }
    void report() {
        dprintf(std::atoi(std::getenv("GRIDCHECK_RESULT")), "%s\n", line.c_str());
        line.clear();
    }
};

template <class T> void write(Writer &, const T &, long) { refuse("no result can have the type", __PRETTY_FUNCTION__); }

inline void write(Writer &out, const std::string &text, int) {
    out.line += '"';
    for (char c : text) {
        char escape[8];
        if (c == '"' || c == '\\' || (c >= 0 && c < ' ')) {
            std::snprintf(escape, sizeof escape, "\\u%04x", c);
            out.line += escape;
        } else {
            out.line += c;
        }
    }
    out.line += '"';
}

template <class T> IfNumber<T> write(Writer &out, const T &value, int) {
    char real[40];
    if (std::is_same<T, char>::value && !out.wants_integers) {
        write(out, std::string(1, static_cast<char>(value)), 0);
    } else if (std::is_same<T, bool>::value && !out.wants_integers) {
        out.line += value ? "true" : "false";
    } else if (std::is_floating_point<T>::value) {
        std::snprintf(real, sizeof real, "%.15g", static_cast<double>(value));
        out.line += real;
    } else {
        out.line += value < T() ? std::to_string(static_cast<long long>(value)) : std::to_string(static_cast<unsigned long long>(value));
    }
}

template <class List> auto write(Writer &out, const List &list, int) -> decltype(list.begin(), void()) {
    out.line += '[';
    for (const typename List::value_type &item : list) {
        out.item();
        write(out, item, 0);
    }
    out.line += ']';
}

template <class Node> auto write(Writer &out, Node *const &head, int) -> decltype(head->next, void()) {
    std::vector<int> values;
    for (Node *node = head; node && values.size() < most_nodes; node = node->next) values.push_back(node->val);
    if (values.size() < most_nodes) write(out, values, 0);
    else out.line += "a list with a cycle";
}

template <class Node> auto write(Writer &out, Node *const &root, int) -> decltype(root->left, void()) {
    std::vector<Node *> nodes(1, root);
    for (size_t at = 0; at < nodes.size() && at < most_nodes; at++) {
        if (Node *node = nodes[at]) {
            nodes.push_back(node->left);
            nodes.push_back(node->right);
        }
    }
    if (nodes.size() > most_nodes) {
        out.line += "a tree with a cycle";
        return;
    }
    while (!nodes.empty() && !nodes.back()) nodes.pop_back();
    out.line += '[';
    for (Node *node : nodes) {
        out.item();
        out.line += node ? std::to_string(node->val) : "null";
    }
    out.line += ']';
}

} // namespace gridcheck
