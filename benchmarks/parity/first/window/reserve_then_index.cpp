// Heap write: a reserved vector is indexed past its capacity, then freed.
// In fresh processes it failed on 11 of the first 5,000 seeds: about 1 in 450.
#include <cstdio>
#include <vector>
int main() {
    int n, k, x, best = -1e9;
    scanf("%d %d", &n, &k);
    std::vector<int> p, sums;
    p.reserve(100), sums.reserve(200);
    p[0] = 0;
    for (int i = 1; i <= n; i++) scanf("%d", &x), p[i] = p[i - 1] + x;
    for (int i = k; i <= n; i++) if (p[i] - p[i - k] > best) best = p[i] - p[i - k];
    printf("%d\n", best);
}
