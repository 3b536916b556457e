#include <bits/stdc++.h>
using namespace std;

long long sum[800005], add[800005], put[800005];
bool has_put[800005];

void change(int v, int length, int kind, long long x) {
    if (kind == 1) add[v] += x, sum[v] += x * length;
    if (kind == 2) has_put[v] = true, put[v] = x, sum[v] = x * length;
}

long long visit(int v, int lo, int hi, int kind, int l, int r, long long x) {
    if (r < lo || hi < l) return 0;
    if (l <= lo && hi <= r) return change(v, hi - lo + 1, kind, x), sum[v];
    int mid = (lo + hi) / 2;
    for (int side = 0; side < 2; side++) {
        int length = side ? hi - mid : mid - lo + 1;
        if (has_put[v]) change(2 * v + side, length, 2, put[v]);
        change(2 * v + side, length, 1, add[v]);
    }
    has_put[v] = false, add[v] = 0;
    long long total = visit(2 * v, lo, mid, kind, l, r, x) + visit(2 * v + 1, mid + 1, hi, kind, l, r, x);
    sum[v] = sum[2 * v] + sum[2 * v + 1];
    return total;
}

int main() {
    int n, q;
    cin >> n >> q;
    while (q--) {
        int kind, l, r, x = 0;
        cin >> kind >> l >> r;
        if (kind < 3) cin >> x;
        long long total = visit(1, 1, n, kind, l, r, x);
        if (kind == 3) cout << total << "\n";
    }
    cout << "done\n";
}
