#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = 1 + rand() % 40;
    printf("%d\n", n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", i != j && rand() / (double)RAND_MAX < 0.05, j + 1 < n ? ' ' : '\n');
}
