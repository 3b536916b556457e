// Address dependence: a hash salted with an address has no answer to collisions.
// In fresh processes it failed on 15 of the first 4,893 seeds: about 1 in 330.
#include <cstdint>
#include <cstdio>
int count[4096];
int slot(uint64_t x) {
    x = (x + (uintptr_t)count) * 0x9e3779b97f4a7c15;
    return (x ^ x >> 31) * 0xbf58476d1ce4e5b9 >> 54;
}
int main() {
    int n, a[50], best = -1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i), count[slot(a[i])]++;
    for (int i = 0; i < n; i++) {
        int x = a[i], lead = best < 0 ? 1 : count[slot(x)] - count[slot(best)];
        if (lead > 0 || (lead == 0 && x < best)) best = x;
    }
    printf("%d\n", best);
}
