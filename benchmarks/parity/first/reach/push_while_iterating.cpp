// Iterator invalidation: the queue outgrows its reserve under the loop that walks it.
// In fresh processes it failed on 15 of the first 130 seeds: about 1 in 9.
#include <cstdio>
#include <vector>
int n, m, u, v, edge[20][20], seen[20] = {0, 1};
int main() {
    for (scanf("%d %d", &n, &m); m--;) scanf("%d %d", &u, &v), edge[u][v] = 1;
    std::vector<int> queue{1};
    queue.reserve(5);
    for (size_t i = 0; i < queue.size(); i++) {
        int &at = queue[i];
        for (int to = 1; to <= n; to++) if (edge[at][to] && !seen[to]) seen[to] = 1, queue.push_back(to);
    }
    printf("%zu\n", queue.size());
}
