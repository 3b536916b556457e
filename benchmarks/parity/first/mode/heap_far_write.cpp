// Heap write, far: counts are sized for 1,000, and large values leave the heap.
// In fresh processes it failed on 15 of the first 115 seeds: about 1 in 8.
#include <cstdio>
#include <vector>
int main() {
    int n, x, best = 0;
    std::vector<int> count(1001);
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
