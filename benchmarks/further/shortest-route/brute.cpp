#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<array<int, 3>> edges(m);
    for (auto &[u, v, w] : edges) cin >> u >> v >> w;
    vector<int> d(n + 1, 1e9);
    d[1] = 0;
    for (int round = 0; round < n; round++)
        for (auto [u, v, w] : edges) d[v] = min(d[v], d[u] + w);
    cout << (d[n] < 1e9 ? d[n] : -1) << "\n";
}
