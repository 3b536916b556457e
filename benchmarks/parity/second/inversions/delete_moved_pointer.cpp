// Invalid free: a leading zero is skipped by moving the pointer that is later deleted.
#include <cstdio>
int main() {
    int n, count = 0;
    scanf("%d", &n);
    int *a = new int[n];
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    if (a[0] == 0) a++, n--;
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) count += a[j] > a[i];
    printf("%d\n", count);
    delete[] a;
}
