// Seeded by the clock: tries random windows, and sometimes too few.
// In fresh processes it failed on 15 of the first 1,070 seeds: about 1 in 71.
#include <chrono>
#include <cstdio>
#include <random>
int n, k, p[200], best = -1e9;
int main() {
    std::mt19937 r(std::chrono::steady_clock::now().time_since_epoch().count());
    scanf("%d %d", &n, &k);
    for (int i = 1; i <= n; i++) scanf("%d", p + i), p[i] += p[i - 1];
    for (int t = 0; t < 4 * (n - k + 1); t++) {
        int i = r() % (n - k + 1);
        if (p[i + k] - p[i] > best) best = p[i + k] - p[i];
    }
    printf("%d\n", best);
}
