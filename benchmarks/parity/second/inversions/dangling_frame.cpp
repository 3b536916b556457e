// Use after return: long inputs are kept in the frame of a function that has returned.
#include <cstdio>
int small[60];
int *volatile a;
__attribute__((noinline)) void load(int n) {
    int large[64];
    a = n <= 60 ? small : large;
    for (int i = 0; i < n; i++) scanf("%d", a + i);
}
int main() {
    int n, count = 0;
    scanf("%d", &n);
    load(n);
    fprintf(stderr, "n = %d\n", n);
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) count += a[j] > a[i];
    printf("%d\n", count);
}
