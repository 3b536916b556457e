#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, room;
    cin >> n >> room;
    vector<int> w(n), best(room + 1);
    for (int &x : w) cin >> x;
    multiset<pair<int, int>> items;
    for (int i = 0, v; i < n; i++) cin >> v, items.insert({w[i], v});
    for (auto [weight, v] : items)
        for (int c = room; c >= weight; c--) best[c] = max(best[c], best[c - weight] + v);
    cout << best[room] << "\n";
}
