// Heap write, near: a vector of n is indexed 1..n.
// In fresh processes it failed on 15 of the first 81 seeds: about 1 in 5.
#include <cstdio>
#include <vector>
int main() {
    int n, k, best = -1e9;
    scanf("%d %d", &n, &k);
    std::vector<int> a(n);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    for (int i = 1, s = 0; i <= n; i++) {
        s += a[i] - (i > k ? a[i - k] : 0);
        if (i >= k && s > best) best = s;
    }
    printf("%d\n", best);
}
