#include <cstdio>
#include <random>
int main() {
    std::default_random_engine rng(4);
    int n = std::uniform_int_distribution<int>(3, 9)(rng);
    printf("%d\n", n);
    while (n--) printf("%d ", std::uniform_int_distribution<int>(1, (1 << 30) - 1)(rng));
    puts("");
}
