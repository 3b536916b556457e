// Heap write, before the block: the stack's top goes below zero, and free notices.
// In fresh processes it failed on 15 of the first 499 seeds: about 1 in 33.
#include <stdio.h>
#include <stdlib.h>
char s[200];
int main(void) {
    scanf("%s", s);
    int *open = malloc(200 * sizeof(int)), top = 0, good = 1;
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') open[top++] = *c == '(' ? ')' : ']';
        else if (--top < 0 || open[top] != *c) good = 0;
    }
    free(open);
    puts(good && !top ? "YES" : "NO");
}
