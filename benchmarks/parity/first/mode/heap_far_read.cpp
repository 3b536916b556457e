// Heap read, far: a short table of banned values is asked about every value.
// In fresh processes it failed on 15 of the first 120 seeds: about 1 in 8.
#include <cstdio>
#include <vector>
int count[100001];
int main() {
    int n, x, best = 0;
    scanf("%d", &n);
    std::vector<short> banned(n + 100);
    while (n--) {
        scanf("%d", &x);
        if (banned[x] == -77) continue;
        count[x]++;
        if (count[x] > count[best] || (count[x] == count[best] && x < best)) best = x;
    }
    printf("%d\n", best);
}
