// Heap read, near: one window too many reads the size of the heap's top chunk.
#include <cstdio>
#include <vector>
int main() {
    int n, k, best = -1e9;
    scanf("%d %d", &n, &k);
    std::vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    for (int i = 0; i + k <= n + 1; i++) {
        int s = 0;
        for (int j = 0; j < k; j++) s += a[i + j];
        if (s > best) best = s;
    }
    printf("%d\n", best);
}
