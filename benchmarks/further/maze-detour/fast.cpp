#include <bits/stdc++.h>
using namespace std;

int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (auto &row : grid) cin >> row;
    vector<vector<int>> d(n, vector<int>(m, -1));
    queue<pair<int, int>> todo;
    for (todo.push({0, 0}), d[0][0] = 0; !todo.empty(); todo.pop())
        for (int k = 0; k < 3; k++) {
            auto [i, j] = todo.front();
            int x = i + dx[k], y = j + dy[k];
            if (x < 0 || y < 0 || x >= n || y >= m || grid[x][y] == '#' || d[x][y] >= 0) continue;
            d[x][y] = d[i][j] + 1;
            todo.push({x, y});
        }
    cout << d[n - 1][m - 1] << "\n";
}
