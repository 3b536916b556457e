// Heap write: long sums go into a block sized for 190 ints.
// In fresh processes it failed on 15 of the first 1,227 seeds: about 1 in 82.
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, k, x;
    scanf("%d %d", &n, &k);
    long long *p = malloc(190 * sizeof(int)), best = -1e9;
    p[0] = 0;
    for (int i = 1; i <= n; i++) scanf("%d", &x), p[i] = p[i - 1] + x;
    for (int i = k; i <= n; i++) if (p[i] - p[i - k] > best) best = p[i] - p[i - k];
    printf("%lld\n", best);
}
