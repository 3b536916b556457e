// Order of addresses: equal values are ordered by their nodes' addresses, and freed nodes come back in reverse.
#include <algorithm>
#include <cstdio>
#include <utility>
struct Node { int place; };
int main() {
    int n, x, count = 0;
    scanf("%d", &n);
    Node *volatile spare[2] = {new Node, new Node};
    delete spare[0];
    delete spare[1];
    std::pair<int, Node *> a[64];
    for (int i = 0; i < n; i++) scanf("%d", &x), a[i] = {x, new Node{i}};
    std::sort(a, a + n);
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) count += a[j].second->place > a[i].second->place;
    printf("%d\n", count);
}
