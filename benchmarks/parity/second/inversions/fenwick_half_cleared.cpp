// Uninitialised heap: the tree reuses a freed block, and its last cell is not cleared.
#include <cstdio>
#include <cstring>
int main() {
    int n, count = 0;
    scanf("%d", &n);
    int *volatile old = new int[1001];
    int *guard = new int[n];
    for (int i = 0; i < 1001; i++) old[i] = i;
    for (int i = 0; i < n; i++) scanf("%d", guard + i);
    delete[] old;
    int *tree = new int[1001];
    memset(tree, 0, 1000 * sizeof(int));
    for (int i = 0; i < n; i++) {
        count += i;
        for (int x = guard[i] + 1; x; x &= x - 1) count -= tree[x];
        for (int x = guard[i] + 1; x <= 1000; x += x & -x) tree[x]++;
    }
    printf("%d\n", count);
}
