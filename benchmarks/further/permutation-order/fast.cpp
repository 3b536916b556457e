#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> p(n + 1), seen(n + 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    set<long long> lengths;
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int v = i; !seen[v]; v = p[v]) seen[v] = 1, length++;
        if (length) lengths.insert(length);
    }
    long long order = 1;
    for (long long length : lengths) order *= length;
    cout << order << "\n";
}
