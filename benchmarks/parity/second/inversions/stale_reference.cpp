// Use after free: a reference to the first element outlives the growth past 63 elements.
#include <cstdio>
#include <vector>
int main() {
    int n, x, count = 0;
    scanf("%d %d", &n, &x);
    std::vector<int> a;
    a.reserve(63);
    a.push_back(x);
    int &first = a[0];
    for (int i = 1; i < n; i++) scanf("%d", &x), a.push_back(x);
    for (int i = 1; i < n; i++) {
        count += first > a[i];
        for (int j = 1; j < i; j++) count += a[j] > a[i];
    }
    printf("%d\n", count);
}
