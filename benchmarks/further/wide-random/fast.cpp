#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> tails(40, LLONG_MAX);
    for (long long x; n-- && cin >> x;) {
        auto at = lower_bound(tails.begin(), tails.end(), x);
        if (at != tails.end()) *at = x;
    }
    cout << lower_bound(tails.begin(), tails.end(), LLONG_MAX) - tails.begin() << "\n";
}
