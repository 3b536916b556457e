// Relaxes every edge n times.
#include <cstdio>
int n, m, u[50], v[50], seen[50] = {0, 1}, total;
int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d", u + i, v + i);
    for (int t = 0; t < n; t++) for (int i = 0; i < m; i++) seen[v[i]] |= seen[u[i]];
    for (int i = 1; i <= n; i++) total += seen[i];
    printf("%d\n", total);
}
