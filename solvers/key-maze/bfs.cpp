// Breadth-first search over (row, column, keys held), marking each state as it is queued.
// O(2^6 nm) per case.
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

struct State {
    int row, column, keys, steps;
};

constexpr int KEY_SETS = 1 << 6;
constexpr std::pair<int, int> DIRECTIONS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int fewest_steps(const std::vector<std::string>& grid, int n, int m) {
    std::vector<bool> seen(n * m * KEY_SETS);
    std::queue<State> queue;
    auto visit = [&](State state) {
        const int index = (state.row * m + state.column) * KEY_SETS + state.keys;
        if (!seen[index]) queue.push(state);
        seen[index] = true;
    };
    for (int row = 0; row < n; ++row)
        for (int column = 0; column < m; ++column)
            if (grid[row][column] == 'S') visit({row, column, 0, 0});

    for (; !queue.empty(); queue.pop()) {
        const State from = queue.front();
        for (auto [down, right] : DIRECTIONS) {
            State to{from.row + down, from.column + right, from.keys, from.steps + 1};
            if (to.row < 0 || to.row >= n || to.column < 0 || to.column >= m) continue;
            const char symbol = grid[to.row][to.column];
            if (symbol == 'E') return to.steps;  // before the doors, among whose letters it lies
            if (symbol == '#') continue;
            if ('A' <= symbol && symbol <= 'F' && !(to.keys >> (symbol - 'A') & 1)) continue;
            if ('a' <= symbol && symbol <= 'f') to.keys |= 1 << (symbol - 'a');
            visit(to);
        }
    }
    return -1;
}

int main() {
    for (int n, m; std::cin >> n >> m;) {
        std::vector<std::string> grid(n);
        for (std::string& row : grid) std::cin >> row;
        std::cout << fewest_steps(grid, n, m) << '\n';
    }
}
