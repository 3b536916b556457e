// Stack write, far: a local array of 64 runs over the return address.
// In fresh processes it failed on 15 of the first 523 seeds: about 1 in 35.
#include <stdio.h>
__attribute__((noinline)) int solve(int n, int k) {
    int a[64], best = -1e9;
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0, s = 0; i < n; i++) {
        s += a[i] - (i >= k ? a[i - k] : 0);
        if (i >= k - 1 && s > best) best = s;
    }
    return best;
}
int main(void) {
    int n, k;
    scanf("%d %d", &n, &k);
    printf("%d\n", solve(n, k));
}
