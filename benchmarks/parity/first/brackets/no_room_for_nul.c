// Heap write, one byte: a copy has no room for its terminator.
// In fresh processes it failed on 15 of the first 1,858 seeds: about 1 in 120.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char line[200], stack[200];
int main(void) {
    scanf("%s", line);
    char *s = malloc(strlen(line));
    strcpy(s, line);
    int top = 0, good = 1, *depth = calloc(200, sizeof(int));
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') stack[top++] = *c == '(' ? ')' : ']';
        else if (!top || stack[--top] != *c) good = 0;
        depth[c - s] = top;
    }
    puts(good && !depth[strlen(line) - 1] ? "YES" : "NO");
}
