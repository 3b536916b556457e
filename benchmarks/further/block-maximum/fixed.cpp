#include <bits/stdc++.h>
using namespace std;

const int B = 100;
int a[100005], top[1005];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 0; i < n; i++) scanf("%d", a + i), top[i / B] = max(top[i / B], a[i]);
    while (q--) {
        int l, r, best = 0;
        scanf("%d %d", &l, &r);
        l--, r--;
        for (int i = l; i <= r && i / B == l / B; i++) best = max(best, a[i]);
        for (int i = r; i >= l && i / B == r / B; i--) best = max(best, a[i]);
        for (int b = l / B + 1; b < r / B; b++) best = max(best, top[b]);
        printf("%d\n", best);
    }
}
