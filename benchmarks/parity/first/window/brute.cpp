// Sums every window.
#include <cstdio>
int n, k, a[200], best = -1e9;
int main() {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i + k <= n; i++) {
        int s = 0;
        for (int j = 0; j < k; j++) s += a[i + j];
        if (s > best) best = s;
    }
    printf("%d\n", best);
}
