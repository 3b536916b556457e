#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    srand(time(NULL));
    int n = 10 + rand() % 30;
    putchar('1' + rand() % 9);
    for (int i = 1; i < n; i++) putchar('0' + rand() % 10);
    puts("");
}
