// The textbook table.
#include <algorithm>
#include <cstdio>
char s[40], t[40];
int d[40][40], i, j;
int main() {
    scanf("%s %s", s, t);
    for (i = 0; s[i]; i++)
        for (j = 0; t[j]; j++) d[i + 1][j + 1] = s[i] == t[j] ? d[i][j] + 1 : std::max(d[i][j + 1], d[i + 1][j]);
    printf("%d\n", d[i][j]);
}
