#include <bits/stdc++.h>
using namespace std;

vector<int> near[100005];
int best;

int height(int u, int parent) {
    int first = 0, second = 0;
    for (int v : near[u])
        if (v != parent) {
            second = max(second, height(v, u) + 1);
            if (second > first) swap(first, second);
        }
    best = first + second;
    return first;
}

int main() {
    int n;
    cin >> n;
    for (int i = 1, u, v; i < n; i++) cin >> u >> v, near[u].push_back(v), near[v].push_back(u);
    height(1, 0);
    cout << best << "\n";
}
