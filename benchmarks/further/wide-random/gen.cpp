#include <bits/stdc++.h>
using namespace std;

long long wide() { return (long long)rand() << 31 | rand(); }

int main() {
    srand(time(0));
    int n = wide() % 5000 + 1;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%lld ", wide() % 1000000000000LL + 1);
    puts("");
}
