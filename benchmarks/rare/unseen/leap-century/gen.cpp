#include <cstdio>
#include <random>
int main() {
    std::mt19937_64 rng(99);
    int year = rng() % 1000000 + 1, month = rng() % 12 + 1, day = rng() % 28 + 1;
    printf("%d %d %d\n", year, month, day);
}
