#include <iostream>
using namespace std;

int next_number() {
    int number;
    cin >> number;
    return number;
}

// Read by a global constructor, which a warm runner must repeat for each case.
int side = next_number();
int entered[102][102], apple[102][102];
char turn[20000];

int main() {
    for (int count = next_number(); count--;) {
        int r = next_number();
        apple[r][next_number()] = 1;
    }
    for (int count = next_number(); count--;) cin >> turn[next_number()];
    int r = 1, c = 1, length = 1, down = 0, right = 1, second = 1;
    entered[1][1] = 1;
    for (;; second++) {
        r += down, c += right;
        if (r < 1 || c < 1 || r > side || c > side || entered[r][c] > second - length) break;
        entered[r][c] = second + 1;
        length += apple[r][c];
        apple[r][c] = 0;
        int sign = turn[second] == 'D' ? 1 : -1, was = down;
        if (turn[second]) down = sign * right, right = -sign * was;
    }
    cout << second << endl;
}
