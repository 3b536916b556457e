// The largest sum of k consecutive values. Input: n k, then n values.
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int, char **v) {
    std::mt19937 r(atoi(v[1]));
    int n = r() % 10 ? r() % 20 + 1 : r() % 104 + 1, k = r() % n + 1;
    printf("%d %d\n", n, k);
    while (n--) printf("%d ", (int)(r() % 131) - 30);
    puts("");
}
