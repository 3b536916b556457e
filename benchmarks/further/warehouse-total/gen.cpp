#include <bits/stdc++.h>
using namespace std;

int main() {
    default_random_engine rng(chrono::system_clock::now().time_since_epoch().count());
    int n = uniform_int_distribution<>(1, 400000)(rng);
    uniform_int_distribution<> price(1, 1000000), quantity(1, 100000);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) {
        int p = price(rng);
        printf("%d %d\n", p, quantity(rng));
    }
}
