// The most frequent value, the smallest among equals. Input: n, then n values up to 100,000.
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int, char **v) {
    std::mt19937 r(atoi(v[1]));
    int n = r() % 24 + 1, top = r() % 8 ? 12 : 100000, favourite = r() % top + 1;
    printf("%d\n", n);
    while (n--) printf("%d ", r() % 2 ? favourite : (int)(r() % top + 1));
    puts("");
}
