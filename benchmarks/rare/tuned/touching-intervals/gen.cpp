#include <cstdio>
#include <cstdlib>
#include <ctime>
int rnd(int l, int r) { return l + rand() % (r - l + 1); }
int main() {
    srand(time(0));
    int n = rnd(2, 6);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) {
        int l = rnd(1, 999999999), r = rnd(l + 1, 1000000000);
        printf("%d %d\n", l, r);
    }
}
