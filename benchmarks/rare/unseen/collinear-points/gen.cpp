#include <cstdio>
#include <random>
int main() {
    std::mt19937 rng(20);
    std::uniform_int_distribution<int> coordinate(-1000000, 1000000);
    int x[4], y[4];
    for (int i = 0; i < 4; i++) {
        bool repeated;
        do {
            x[i] = coordinate(rng), y[i] = coordinate(rng), repeated = false;
            for (int j = 0; j < i; j++) repeated |= x[i] == x[j] && y[i] == y[j];
        } while (repeated);
        printf("%d %d\n", x[i], y[i]);
    }
}
