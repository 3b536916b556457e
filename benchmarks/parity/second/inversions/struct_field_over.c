// Write inside a struct, which no sanitizer's red zone covers: the 64th value lands on the count.
#include <stdio.h>
struct { int a[63], count; } s;
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", s.a + i);
    int *volatile a = s.a, total = 0;
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) total += a[j] > a[i];
    printf("%d\n", s.count + total);
}
