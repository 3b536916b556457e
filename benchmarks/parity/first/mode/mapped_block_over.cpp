// Write past a block large enough to be mapped: counts are sized for 65,536.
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
