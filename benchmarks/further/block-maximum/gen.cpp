#include <bits/stdc++.h>
using namespace std;

mt19937_64 rng(time(0));
long long pick(long long lo, long long hi) { return lo + rng() % (hi - lo + 1); }

int main() {
    int n = pick(1, 3000), q = pick(1, 300);
    printf("%d %d\n", n, q);
    for (int i = 0; i < n; i++) printf("%lld ", pick(1, 1000000));
    puts("");
    while (q--) {
        int l = pick(1, n), r = pick(l, n);
        printf("%d %d\n", l, r);
    }
}
