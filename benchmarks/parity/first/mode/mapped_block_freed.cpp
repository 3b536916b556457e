// Use after free of a mapped block: a reference outlives a resize.
// In fresh processes it failed on 15 of the first 1,504 seeds: about 1 in 100.
#include <cstdio>
#include <vector>
int main() {
    int n, x, best = 0;
    std::vector<int> count(99000);
    for (scanf("%d", &n); n--;) {
        scanf("%d", &x);
        int &most = count[best];
        if (x >= (int)count.size()) count.resize(100001);
        count[x]++;
        if (count[x] > most || (count[x] == most && x < best)) best = x;
    }
    printf("%d\n", best);
}
