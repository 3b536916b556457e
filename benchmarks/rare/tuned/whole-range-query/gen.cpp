#include <cstdio>
#include <random>
int main() {
    std::minstd_rand rng(5);
    int n = rng() % 1000000 + 1000, q = rng() % 4 + 1;
    printf("%d %d\n", n, q);
    while (q--) {
        int l = rng() % n + 1;
        int r = l + rng() % (n - l + 1);
        printf("%d %d\n", l, r);
    }
}
