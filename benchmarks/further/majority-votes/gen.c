#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand(time(NULL));
    int n = rand() % 2000 + 1;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d ", rand() % 6 + 1);
    puts("");
}
