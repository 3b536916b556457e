#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> near[100005];
int up[100005], depth[100005], cost[100005];

void walk(int u) {
    for (auto [v, w] : near[u])
        if (v != up[u]) up[v] = u, depth[v] = depth[u] + 1, cost[v] = w, walk(v);
}

int main() {
    int n, q, u, v, w;
    cin >> n >> q;
    while (--n) cin >> u >> v >> w, near[u].push_back({v, w}), near[v].push_back({u, w});
    walk(1);
    while (q-- && cin >> u >> v) {
        for (w = 0; u != v; w += cost[u], u = up[u])
            if (depth[u] < depth[v]) swap(u, v);
        cout << w << "\n";
    }
}
