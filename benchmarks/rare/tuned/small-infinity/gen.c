#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 30 + 1, m = rand() % 4 + 1;
    printf("%d %d\n", n, m);
    for (int i = 0; i < n; i++, puts(""))
        for (int j = 0; j < m; j++) printf("%d ", rand() % 34567 + 1);
}
