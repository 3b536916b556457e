// Heap write that only a global's destructor notices, after the right answer is printed.
#include <cstdio>
#include <vector>
std::vector<int> a(62), before(64);
int main() {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        for (int j = 0; j < i; j++) before[i] += a[j] > a[i];
        count += before[i];
    }
    printf("%d\n", count);
}
