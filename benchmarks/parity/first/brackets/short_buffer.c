// Stack write: scanf fills a buffer of 100 with up to 120 characters.
#include <stdio.h>
char open[200];
__attribute__((noinline)) int solve(void) {
    char s[100];
    int top = 0;
    scanf("%s", s);
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') open[top++] = *c == '(' ? ')' : ']';
        else if (!top || open[--top] != *c) return 0;
    }
    return !top;
}
int main(void) { puts(solve() ? "YES" : "NO"); }
