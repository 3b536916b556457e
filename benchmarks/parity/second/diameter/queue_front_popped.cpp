// Use after free: a reference to the front of a list is read after it is popped.
#include <algorithm>
#include <cstdio>
#include <list>
#include <vector>
std::vector<int> next[30];
int far(int from, int &depth) {
    int d[30] = {}, last = from;
    std::list<int> queue{from};
    d[from] = 1;
    while (!queue.empty()) {
        int &at = queue.front();
        last = at;
        queue.pop_front();
        for (int to : next[last]) if (!d[to]) d[to] = d[last] + 1, queue.push_back(to);
        if (d[last] > 9 && !queue.empty()) d[at]++;
        depth = std::max(depth, d[last] - 1);
    }
    return last;
}
int main() {
    int n, u, v, depth = 0;
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2) next[u].push_back(v), next[v].push_back(u);
    far(far(1, depth), depth);
    printf("%d\n", depth);
}
