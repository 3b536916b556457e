#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    const size_t room = 1000;
    unordered_set<int> seen;
    for (int x; n-- && scanf("%d", &x) == 1;)
        if (seen.size() < room) seen.insert(x);
    printf("%zu\n", seen.size());
}
