// Use after free: a pointer is kept across realloc.
// In fresh processes it failed on 15 of the first 1,227 seeds: about 1 in 82.
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, k, x, best = -1e9;
    scanf("%d %d", &n, &k);
    int *p = calloc(91, sizeof(int)), *first = p, *sums = calloc(200, sizeof(int));
    if (n > 90) p = realloc(p, (n + 1) * sizeof(int));
    for (int i = 1; i <= n; i++) scanf("%d", &x), p[i] = p[i - 1] + x;
    for (int i = k; i <= n; i++) sums[i] = p[i] - first[i - k];
    for (int i = k; i <= n; i++) if (sums[i] > best) best = sums[i];
    printf("%d\n", best);
}
