// Uninitialised stack: a copy is not terminated, and only the first 32 bytes were cleared.
// In fresh processes it failed on 15 of the first 759 seeds: about 1 in 51.
#include <stdio.h>
#include <string.h>
char line[200], stack[999];
__attribute__((noinline)) int solve(int n) {
    char s[3000];
    memset(s, 0, 32);
    int top = 0;
    memcpy(s, line, n);
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') stack[top++] = *c == '(' ? ')' : ']';
        else if (!top || stack[--top] != *c) return 0;
    }
    return !top;
}
int main(void) {
    scanf("%s", line);
    puts(solve(strlen(line)) ? "YES" : "NO");
}
