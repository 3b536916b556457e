#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n, p, q, total = 0;
    scanf("%lld", &n);
    vector<long long> by_quantity(100001);
    while (n--) scanf("%lld %lld", &p, &q), by_quantity[q] += p;
    for (q = 1; q <= 100000; q++) total += by_quantity[q] * q;
    printf("%lld\n", total % 1000000007);
}
