// Stack write, far: local counts are sized for 95,000, and run off the stack's top.
// In fresh processes it failed on 15 of the first 534 seeds: about 1 in 36.
#include <stdio.h>
int main(void) {
    int n, x, best = 0, count[95000] = {0};
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x), count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
