// Global write, near: the edge arrays hold 24, and m reaches 28.
// In fresh processes it failed on 1 of the first 500 seeds: about 1 in 500.
#include <stdio.h>
int from[24], to[24], seen[24], n, m, total;
int main(void) {
    scanf("%d %d", &n, &m);
    for (int e = 1; e <= m; e++) scanf("%d %d", from + e, to + e);
    seen[1] = 1;
    for (int t = 0; t < 14; t++) for (int e = 1; e <= m; e++) if (seen[from[e]]) seen[to[e]] = 1;
    for (int i = 1; i <= n; i++) total += seen[i] != 0;
    printf("%d\n", total);
}
