#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, best = INT_MIN;
    cin >> n >> m;
    vector<vector<int>> s(n + 1, vector<int>(m + 1));
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            cin >> s[i][j];
            s[i][j] += s[i - 1][j] + s[i][j - 1] - s[i - 1][j - 1];
            for (int a = 0; a < i; a++)
                for (int b = 0; b < j; b++) best = max(best, s[i][j] - s[a][j] - s[i][b] + s[a][b]);
        }
    cout << best << "\n";
}
