// Stack write: scanf fills a buffer of 100 with up to 120 characters.
// In fresh processes it failed on 8 of the first 5,000 seeds: about 1 in 620.
#include <stdio.h>
char stack[200];
__attribute__((noinline)) int solve(void) {
    char s[100];
    int top = 0;
    scanf("%s", s);
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') stack[top++] = *c == '(' ? ')' : ']';
        else if (!top || stack[--top] != *c) return 0;
    }
    return !top;
}
int main(void) { puts(solve() ? "YES" : "NO"); }
