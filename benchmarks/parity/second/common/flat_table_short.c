// Heap write: the flat table has 1,080 cells, which is too few only when both words have 32 letters.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char s[40], t[40];
    scanf("%s %s", s, t);
    int n = strlen(s), m = strlen(t), w = m + 1, *d = calloc(1080, sizeof *d);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            int up = d[(i - 1) * w + j], left = d[i * w + j - 1];
            d[i * w + j] = s[i - 1] == t[j - 1] ? d[(i - 1) * w + j - 1] + 1 : up > left ? up : left;
        }
    printf("%d\n", d[n * w + m]);
}
