#include <bits/stdc++.h>
using namespace std;

int main() {
    int t, n, second = -1;
    for (cin >> t; t--;) {
        int first = -1;
        cin >> n;
        for (int x; n-- && cin >> x;) {
            if (x > first) swap(x, first);
            if (x < first) second = max(second, x);
        }
        cout << second << "\n";
    }
}
