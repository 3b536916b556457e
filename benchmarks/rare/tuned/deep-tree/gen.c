#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    srand(time(0));
    int t = rand() % 3 + 1;
    printf("%d\n", t);
    while (t--) {
        int n = rand() % 99 + 2;
        printf("%d\n", n);
        for (int i = 2; i <= n; i++) printf("%d ", rand() % (i - 1) + 1);
        puts("");
    }
}
