// Uninitialised stack: a copy is not terminated, and depends on what lies after it.
#include <stdio.h>
#include <string.h>
char line[200], open[999];
__attribute__((noinline)) int solve(int n) {
    char s[3000];
    int top = 0;
    memcpy(s, line, n);
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') open[top++] = *c == '(' ? ')' : ']';
        else if (!top || open[--top] != *c) return 0;
    }
    return !top;
}
int main(void) {
    scanf("%s", line);
    puts(solve(strlen(line)) ? "YES" : "NO");
}
