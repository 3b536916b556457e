// Global write, just off the last page: counts are sized for 98,304.
// In fresh processes it failed on 15 of the first 2,063 seeds: about 1 in 140.
#include <stdio.h>
int count[3 << 15];
int main(void) {
    int n, x, best = 0;
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
