#include <cstdio>
#include <random>
int main() {
    std::mt19937_64 rng(std::random_device{}());
    printf("%lld\n", std::uniform_int_distribution<long long>(1, 1000000000000000000)(rng));
}
