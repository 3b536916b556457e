#include <cstdio>
#include <random>
std::mt19937 rng(11);
int pick(int l, int r) { return l + rng() % (r - l + 1); }
int main() {
    int q = pick(1, 100), size = 0;
    printf("%d\n", q);
    while (q--) {
        if (size && pick(1, 3) == 1) size--, puts("pop");
        else size++, printf("push %d\n", pick(1, 1000000000));
    }
}
