// Iterator invalidation: a map's entry is erased under the loop that walks it.
// In fresh processes it failed on 15 of the first 3,694 seeds: about 1 in 250.
#include <cstdio>
#include <map>
int main() {
    int n, x, best = 0, most = 0;
    std::map<int, int> count;
    for (scanf("%d", &n); n--;) scanf("%d", &x), count[x]++;
    for (auto it = count.begin(); it != count.end(); ++it) {
        if (it->second > most) most = it->second, best = it->first;
        else if (it->second == most && most > 2) count.erase(it);
    }
    printf("%d\n", best);
}
