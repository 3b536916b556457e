// Global write into the next row: a vertex has room for six children.
#include <stdio.h>
int n, u, v, children[26][6], degree[26], best;
int height(int at) {
    int top = 0, *volatile row = children[at];
    for (int i = 0; i < degree[at]; i++) {
        int h = height(row[i]) + 1;
        if (top + h > best) best = top + h;
        if (h > top) top = h;
    }
    return top;
}
int main(void) {
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2) children[u][degree[u]++] = v;
    height(1);
    printf("%d\n", best);
}
