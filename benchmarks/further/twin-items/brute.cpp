#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, room;
    cin >> n >> room;
    vector<int> w(n), best(room + 1);
    for (int &x : w) cin >> x;
    for (int i = 0, v; i < n; i++) {
        cin >> v;
        for (int c = room; c >= w[i]; c--) best[c] = max(best[c], best[c - w[i]] + v);
    }
    cout << best[room] << "\n";
}
