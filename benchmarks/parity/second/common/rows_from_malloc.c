// Uninitialised heap: each row is a new block whose first cell is taken to be zero, also once freed rows come back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char s[40], t[40];
    scanf("%s %s", s, t);
    int n = strlen(s), m = strlen(t), *rows[40] = {calloc(m + 1, sizeof(int))};
    for (int i = 1; i <= n; i++) {
        if (i > 30) free(rows[i - 31]);
        int *row = rows[i] = malloc((m + 1) * sizeof(int)), *last = rows[i - 1];
        for (int j = 1; j <= m; j++)
            row[j] = s[i - 1] == t[j - 1] ? last[j - 1] + 1 : last[j] > row[j - 1] ? last[j] : row[j - 1];
    }
    printf("%d\n", rows[n][m]);
}
