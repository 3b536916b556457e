#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 rng(random_device{}());
    int n = rng() % 40 + 1;
    vector<int> p(n);
    iota(p.begin(), p.end(), 1);
    shuffle(p.begin(), p.end(), rng);
    cout << n << "\n";
    for (int x : p) cout << x << " ";
    cout << "\n";
}
