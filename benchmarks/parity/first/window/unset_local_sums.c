// Uninitialised stack: local sums are cleared with a count in place of a size.
// In fresh processes it failed on 15 of the first 1,050 seeds: about 1 in 70.
#include <stdio.h>
#include <string.h>
int n, k, a[200];
__attribute__((noinline)) int solve(void) {
    int sum[128], best = -1e9;
    memset(sum, 0, 128);
    for (int i = 0; i + k <= n; i++) {
        for (int j = 0; j < k; j++) sum[i] += a[i + j];
        if (sum[i] > best) best = sum[i];
    }
    return best;
}
int main(void) {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    printf("%d\n", solve());
}
