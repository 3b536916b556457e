// Global write, near: the edge arrays hold 24, and m reaches 28.
// In fresh processes it failed on 7 of the first 500 seeds: about 1 in 71.
#include <stdio.h>
int head[16], next[24], to[24], seen[16], n, m, u, v;
int visit(int at) {
    int total = seen[at] = 1;
    for (int e = head[at]; e; e = next[e]) if (!seen[to[e]]) total += visit(to[e]);
    return total;
}
int main(void) {
    scanf("%d %d", &n, &m);
    for (int e = 1; e <= m; e++) scanf("%d %d", &u, &v), to[e] = v, next[e] = head[u], head[u] = e;
    printf("%d\n", visit(1));
}
