// Uninitialised stack: a large local table is zero except where start-up code has been.
// In fresh processes it failed on 15 of the first 4,390 seeds: about 1 in 290.
#include <stdio.h>
int main(void) {
    int n, x, best = -1, count[100001];
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (best < 0 || count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
