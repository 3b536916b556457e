// Global write, just off the last page: counts are sized for 98,304.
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
