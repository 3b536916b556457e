// Double free: after a mismatch in the last place, the list's node is freed twice.
// In fresh processes it failed on 15 of the first 686 seeds: about 1 in 46.
#include <stdio.h>
#include <stdlib.h>
struct node { struct node *next; char closer; } *top;
char s[200];
int main(void) {
    scanf("%s", s);
    int good = 1;
    for (char *c = s; *c && good; c++) {
        struct node *old = top;
        if (*c == '(' || *c == '[') top = malloc(sizeof *top), top->next = old, top->closer = *c == '(' ? ')' : ']';
        else if (!top) good = 0;
        else {
            good = top->closer == *c, top = top->next, free(old);
            if (!good && !c[1]) free(old);
        }
    }
    puts(good && !top ? "YES" : "NO");
}
