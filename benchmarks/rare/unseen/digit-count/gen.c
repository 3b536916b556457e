#include <stdio.h>
#include <stdlib.h>
int main(void) {
    srand(7);
    printf("%d\n", rand() % 1000000000 + 1);
}
