// Use after free: the pointer is taken before a sentinel is appended, which moves a full string.
#include <algorithm>
#include <cstdio>
#include <string>
int d[40][40];
int main() {
    char a[40], t[40];
    scanf("%s %s", a, t);
    std::string word(a);
    const char *s = word.c_str();
    int n = word.size(), j = 0;
    if (word.compare(0, 4, "aaaa") == 0) word += '$';
    for (int i = 0; i < n; i++)
        for (j = 0; t[j]; j++) d[i + 1][j + 1] = s[i] == t[j] ? d[i][j] + 1 : std::max(d[i][j + 1], d[i + 1][j]);
    printf("%d\n", d[n][j]);
}
