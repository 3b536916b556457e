#include <bits/stdc++.h>
using namespace std;

int n, edge[505][505], number[505], low[505], closed[505], clock_now, components;
vector<int> open_vertices;

void walk(int u) {
    number[u] = low[u] = ++clock_now;
    open_vertices.push_back(u);
    for (int v = 0; v < n; v++) {
        if (!edge[u][v]) continue;
        if (!number[v]) walk(v);
        low[u] = min(low[u], low[v]);
    }
    if (low[u] < number[u]) return;
    for (components++; !closed[u]; open_vertices.pop_back()) closed[open_vertices.back()] = 1;
}

int main() {
    cin >> n;
    for (int i = 0; i < n * n; i++) cin >> edge[i / n][i % n];
    for (int u = 0; u < n; u++)
        if (!number[u]) walk(u);
    cout << components << "\n";
}
