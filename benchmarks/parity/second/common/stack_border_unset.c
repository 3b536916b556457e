// Uninitialised stack: the border of the table is cleared only as far as column 31.
#include <stdio.h>
#include <string.h>
int main(void) {
    char s[40], t[40];
    scanf("%s %s", s, t);
    int n = strlen(s), m = strlen(t), d[n + 1][m + 1];
    for (int j = 0; j <= m && j < 32; j++) d[0][j] = 0;
    for (int i = 1; i <= n; i++) {
        d[i][0] = 0;
        for (int j = 1; j <= m; j++) {
            int up = d[i - 1][j], left = d[i][j - 1];
            d[i][j] = s[i - 1] == t[j - 1] ? d[i - 1][j - 1] + 1 : up > left ? up : left;
        }
    }
    printf("%d\n", d[n][m]);
}
