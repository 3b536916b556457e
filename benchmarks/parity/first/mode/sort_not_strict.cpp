// Heap read and write: sort with <= runs off the front of the vector.
// In fresh processes it failed on 15 of the first 4,124 seeds: about 1 in 270.
#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
    int n, best = 0, most = 0;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    std::sort(a.begin(), a.end(), [](int x, int y) { return x <= y; });
    for (int i = 0, run = 0; i < n; i++) {
        run = i && a[i] == a[i - 1] ? run + 1 : 1;
        if (run > most) most = run, best = a[i];
    }
    printf("%d\n", best);
}
