// Heap write: the merge buffer has room for 62 values, and only n = 63 or 64 reaches the next block's header.
#include <stdio.h>
#include <stdlib.h>
int *a, *t, count;
void sort(int l, int r) {
    if (r - l < 2) return;
    int m = (l + r) / 2, i = l, j = m, k = l;
    sort(l, m), sort(m, r);
    while (k < r) if (j == r || (i < m && a[i] <= a[j])) t[k++] = a[i++]; else t[k++] = a[j++], count += m - i;
    for (k = l; k < r; k++) a[k] = t[k];
}
int main(void) {
    int n;
    scanf("%d", &n);
    t = malloc(62 * sizeof *t), a = malloc(n * sizeof *a);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    sort(0, n);
    printf("%d\n", count);
    free(a), free(t);
}
