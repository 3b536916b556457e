// Uninitialised heap: the first sum is not cleared if k is 1, and its block may be one that a vector outgrew.
// In fresh processes it failed on 15 of the first 112 seeds: about 1 in 7.
#include <cstdio>
#include <vector>
int main() {
    int n, k, x, best = -1e9;
    scanf("%d %d", &n, &k);
    std::vector<int> a;
    for (int i = 0; i < n; i++) scanf("%d", &x), a.push_back(x);
    int *sum = new int[n - k + 1];
    for (int i = 0; i + k <= n; i++) {
        if (i || k > 1) sum[i] = 0;
        for (int j = 0; j < k; j++) sum[i] += a[i + j];
        if (sum[i] > best) best = sum[i];
    }
    printf("%d\n", best);
}
