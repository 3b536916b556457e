// Heap read, near: for large k, one window too many reads past the vector.
// In fresh processes it failed on 15 of the first 203 seeds: about 1 in 14.
#include <cstdio>
#include <vector>
int main() {
    int n, k, best = -1e9;
    scanf("%d %d", &n, &k);
    std::vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    for (int i = 0; i + k <= n + (k > 10); i++) {
        int s = 0;
        for (int j = 0; j < k; j++) s += a[i + j];
        if (s > best) best = s;
    }
    printf("%d\n", best);
}
