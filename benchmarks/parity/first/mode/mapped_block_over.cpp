// Write past a block large enough to be mapped: counts are sized for 65,536.
// In fresh processes it failed on 15 of the first 133 seeds: about 1 in 9.
#include <cstdio>
#include <vector>
int main() {
    int n, x, best = 0;
    std::vector<int> count(1 << 16);
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
