// Global write, near: the arrays hold 100, and n reaches 104.
// In fresh processes it failed on 15 of the first 2,637 seeds: about 1 in 180.
#include <stdio.h>
int n, k, a[100], p[100], best = -1e9;
int main(void) {
    scanf("%d %d", &n, &k);
    for (int i = 1; i <= n; i++) scanf("%d", a + i);
    for (int i = 1; i <= n; i++) p[i] = p[i - 1] + a[i];
    for (int i = k; i <= n; i++) if (p[i] - p[i - k] > best) best = p[i] - p[i - k];
    printf("%d\n", best);
}
