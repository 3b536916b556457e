// The longest common subsequence. Input: two words.
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int, char **v) {
    std::mt19937_64 r(atoi(v[1]));
    for (int word = 0; word < 2; word++) {
        for (int n = r() % 32 + 1; n--;) putchar('a' + r() % 4);
        puts("");
    }
}
