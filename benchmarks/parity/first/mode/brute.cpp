// Counts each value by a scan.
#include <cstdio>
int n, a[50], best, most;
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++) {
        int c = 0;
        for (int j = 0; j < n; j++) c += a[i] == a[j];
        if (c > most || (c == most && a[i] < best)) most = c, best = a[i];
    }
    printf("%d\n", best);
}
