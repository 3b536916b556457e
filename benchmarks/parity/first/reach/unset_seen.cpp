// Uninitialised heap: the marks may reuse a block that an edge list outgrew.
// In fresh processes it failed on 15 of the first 193 seeds: about 1 in 13.
#include <cstdio>
#include <vector>
std::vector<int> edges[20];
int n, m, u, v;
int visit(int at, char *seen) {
    int total = seen[at] = 1;
    for (int to : edges[at]) if (!seen[to]) total += visit(to, seen);
    return total;
}
int main() {
    for (scanf("%d %d", &n, &m); m--;) scanf("%d %d", &u, &v), edges[u].push_back(v);
    char small[10] = {};
    printf("%d\n", visit(1, n < 10 ? small : new char[n + 1]));
}
