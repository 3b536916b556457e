// Tries every pair.
#include <stdio.h>
int n, a[99], count;
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", a + i);
        for (int j = 0; j < i; j++) count += a[j] > a[i];
    }
    printf("%d\n", count);
}
