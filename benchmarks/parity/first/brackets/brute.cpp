// Removes adjacent pairs until none is left.
#include <cstdio>
#include <cstring>
char s[200], *at;
int main() {
    scanf("%s", s);
    while ((at = strstr(s, "()")) || (at = strstr(s, "[]"))) memmove(at, at + 2, strlen(at + 2) + 1);
    puts(*s ? "NO" : "YES");
}
