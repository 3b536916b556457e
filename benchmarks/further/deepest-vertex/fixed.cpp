#include <bits/stdc++.h>
using namespace std;

vector<int> near[100005];
int depth[100005];

void walk(int u, int parent) {
    for (int v : near[u])
        if (v != parent) depth[v] = depth[u] + 1, walk(v, u);
}

int main() {
    int n;
    cin >> n;
    for (int i = 1, u, v; i < n; i++) cin >> u >> v, near[u].push_back(v), near[v].push_back(u);
    walk(1, 0);
    cout << +*max_element(depth, depth + n + 1) << "\n";
}
