#include <cstdio>
#include <random>
std::mt19937 rng(712367);
int main() {
    int n = rng() % 8 + 2;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d ", int(rng() % 900000000 + 1));
    puts("");
}
