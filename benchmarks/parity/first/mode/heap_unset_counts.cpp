// Uninitialised heap: the counts may reuse a block that a vector outgrew.
// In fresh processes it failed on 15 of the first 815 seeds: about 1 in 54.
#include <cstdio>
#include <vector>
int main() {
    int n, x, top = 0, best = -1;
    std::vector<int> a;
    for (scanf("%d", &n); n--;) scanf("%d", &x), a.push_back(x), top = x > top ? x : top;
    int *count = new int[top + 1];
    for (int x : a) count[x]++;
    for (int x : a) if (best < 0 || count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    printf("%d\n", best);
}
