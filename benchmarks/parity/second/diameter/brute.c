// Distances between all pairs.
#include <stdio.h>
int n, u, v, d[30][30], best;
int main(void) {
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2)
        for (int w = 1; w < v; w++) {
            d[v][w] = d[w][v] = d[u][w] + 1;
            if (d[v][w] > best) best = d[v][w];
        }
    printf("%d\n", best);
}
