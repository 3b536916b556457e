// Global write: a word of 32 letters puts its terminator on the other word, or runs on into it.
#include <stdio.h>
char s[32], t[32];
int d[80][80], i, j;
int main(void) {
    scanf("%s %s", s, t);
    for (i = 0; s[i]; i++)
        for (j = 0; t[j]; j++) {
            int up = d[i][j + 1], left = d[i + 1][j];
            d[i + 1][j + 1] = s[i] == t[j] ? d[i][j] + 1 : up > left ? up : left;
        }
    printf("%d\n", d[i][j]);
}
