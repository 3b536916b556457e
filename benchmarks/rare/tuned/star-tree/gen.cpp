#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>
int main() {
    std::mt19937 rng(1);
    int n = std::uniform_int_distribution<int>(15, 40)(rng);
    std::vector<int> name(n);
    for (int i = 0; i < n; i++) name[i] = i + 1;
    std::shuffle(name.begin(), name.end(), rng);
    printf("%d\n", n);
    for (int i = 1; i < n; i++) printf("%d %d\n", name[i], name[std::uniform_int_distribution<int>(0, i - 1)(rng)]);
}
