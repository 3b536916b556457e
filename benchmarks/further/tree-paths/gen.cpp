#include <bits/stdc++.h>
using namespace std;

int main() {
    srand(time(0));
    int n = rand() % 300 + 2, q = rand() % 5 + 1;
    vector<int> name(n);
    for (int i = 0; i < n; i++) name[i] = i + 1;
    for (int i = 1; i < n; i++) swap(name[i], name[rand() % (i + 1)]);
    printf("%d %d\n", n, q);
    for (int i = 1; i < n; i++) {
        int parent = rand() % i;
        printf("%d %d %d\n", name[parent], name[i], rand() % 100 + 1);
    }
    while (q--) {
        int u = rand() % n + 1;
        printf("%d %d\n", u, rand() % n + 1);
    }
}
