#include <bits/stdc++.h>
using namespace std;

#define int long long
mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());
int rand(int l, int r) { return rng() % (r - l + 1) + l; }

signed main() {
    int n = rand(1, 200), q = rand(1, 200);
    cout << n << " " << q << endl;
    while (q--) {
        int type = rand(1, 3), l = rand(1, n), r = rand(1, n);
        if (l > r) swap(l, r);
        cout << type << " " << l << " " << r;
        if (type < 3) cout << " " << rand(-1000, 1000);
        cout << endl;
    }
}
