#include <bits/stdc++.h>
using namespace std;

int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 200 + 2;
    int m = rand() % min(n * (n - 1), 3 * n) + 1;
    printf("%d %d\n", n, m);
    set<pair<int, int>> used;
    while (m) {
        int u = rand() % n + 1, v = rand() % n + 1;
        if (u == v || !used.insert({u, v}).second) continue;
        printf("%d %d %d\n", u, v, rand() % 100 + 1);
        m--;
    }
}
