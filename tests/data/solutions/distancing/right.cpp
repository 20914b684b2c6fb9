#include <string>
#include <vector>
using namespace std;

// A name that <map> would take, had it been supplied.
vector<string> map;

vector<int> solution(vector<vector<string>> places) { return {}; }

int person(int r, int c) { return r >= 0 && c >= 0 && r < 5 && c < 5 && map[r][c] == 'P'; }

vector<int> solution(vector<vector<string>> places) {
    vector<int> answer;
    for (auto &room : places) {
        map = room;
        answer.push_back(1);
        for (int r = 0; r < 5; r++)
            for (int c = 0; c < 5; c++) {
                int near = person(r, c) + person(r - 1, c) + person(r + 1, c) + person(r, c - 1) + person(r, c + 1);
                if (map[r][c] != 'X' && near > 1) answer.back() = 0;
            }
    }
    return answer;
}

int main() { return solution({}).size() + 3; }
