// A board is a number in base 3. A move only raises that number, so one pass from the top down fills
// the table for both players. O(9 * 3^9) once, then O(1) per case.
#include <algorithm>
#include <array>
#include <iostream>

enum Owner { NOBODY, ALICE, BOB };
using Cells = std::array<int, 9>;

constexpr int BOARDS = 19683;
constexpr Cells PLACE = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};
constexpr int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                             {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

int alice_next[BOARDS], bob_next[BOARDS];

int score(const Cells& cells) {
    int total = 0;
    for (auto [a, b, c] : LINES)
        if (cells[a] == cells[b] && cells[b] == cells[c]) total += cells[a] == ALICE ? 1 : -1;
    return total;
}

void solve(int board) {
    Cells cells;
    int high = -8, low = 8;
    bool full = true;
    for (int i = 0; i < 9; ++i) {
        cells[i] = board / PLACE[i] % 3;
        if (cells[i] != NOBODY) continue;
        full = false;
        high = std::max(high, bob_next[board + ALICE * PLACE[i]]);
        low = std::min(low, alice_next[board + BOB * PLACE[i]]);
    }
    if (full) high = low = score(cells);
    alice_next[board] = high;
    bob_next[board] = low;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (int board = BOARDS - 1; board >= 0; --board) solve(board);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int alice_moves, board = 0;
        std::cin >> alice_moves;
        for (int place : PLACE) {
            char symbol;
            std::cin >> symbol;
            board += place * (symbol == 'O' ? ALICE : symbol == 'X' ? BOB : NOBODY);
        }
        std::cout << (alice_moves ? alice_next : bob_next)[board] << '\n';
    }
}
