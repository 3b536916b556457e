// The number of inversions. Input: n, then n values below 1,000.
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 20 ? rand() % 12 + 1 : rand() % 50 + 15;
    printf("%d\n", n);
    while (n--) printf("%d ", rand() % 1000);
    puts("");
}
