#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n, p, q, total = 0;
    scanf("%lld", &n);
    while (n--) scanf("%lld %lld", &p, &q), total += p * q;
    printf("%lld\n", total % 1000000007);
}
