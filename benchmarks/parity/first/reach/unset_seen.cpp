// Uninitialised heap: the marks may reuse a block that an edge list outgrew.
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
    printf("%d\n", visit(1, new char[n + 1]));
}
