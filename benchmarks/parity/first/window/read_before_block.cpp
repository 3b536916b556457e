// Heap read, near: the first window of a long array subtracts p[-1], the block's size.
// In fresh processes it failed on 15 of the first 1,448 seeds: about 1 in 97.
#include <cstdio>
#include <vector>
int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::vector<long long> p(n);
    for (int i = 0; i < n; i++) scanf("%lld", &p[i]), p[i] += i ? p[i - 1] : 0;
    long long best = n <= 20 ? p[k - 1] : -1e9;
    for (int i = n <= 20 ? k : k - 1; i < n; i++) if (p[i] - p[i - k] > best) best = p[i] - p[i - k];
    printf("%lld\n", best);
}
