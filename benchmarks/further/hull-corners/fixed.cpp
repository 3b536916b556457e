#include <bits/stdc++.h>
using namespace std;

using Point = pair<long long, long long>;

long long turn(Point a, Point b, Point c) {
    return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
}

int main() {
    int n;
    cin >> n;
    vector<Point> p(n), low, high;
    for (auto &[x, y] : p) cin >> x >> y;
    sort(p.begin(), p.end());
    for (Point c : p) {
        while (low.size() > 1 && turn(low.end()[-2], low.back(), c) <= 0) low.pop_back();
        while (high.size() > 1 && turn(high.end()[-2], high.back(), c) >= 0) high.pop_back();
        low.push_back(c), high.push_back(c);
    }
    cout << low.size() + high.size() - 2 << "\n";
}
