// Global write, far: counts are sized for 10,000.
// In fresh processes it failed on 15 of the first 115 seeds: about 1 in 8.
#include <stdio.h>
int count[10005];
int main(void) {
    int n, x, best = 0;
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
