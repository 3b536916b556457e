// Uninitialised member: nodes from `new` have no height, and some lie in blocks that a growing vector gave up.
#include <algorithm>
#include <cstdio>
#include <vector>
struct Node { int height; Node *parent; };
int main() {
    int n, u, v, best = 0;
    scanf("%d", &n);
    std::vector<Node *> nodes;
    nodes.reserve(24);
    nodes.push_back(new Node);
    std::vector<int> rootward;
    while (scanf("%d %d", &u, &v) == 2) {
        if (u == 1) rootward.push_back(v);
        Node *node = rootward.size() > 4 ? new Node : new Node();
        node->parent = nodes[u - 1];
        nodes.push_back(node);
    }
    for (int i = n - 1; i; i--) {
        Node *node = nodes[i], *parent = node->parent;
        best = std::max(best, parent->height + node->height + 1);
        parent->height = std::max(parent->height, node->height + 1);
    }
    printf("%d\n", best);
}
