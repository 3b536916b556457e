// The first player wins exactly if the graph of items that share a factor has no perfect matching.
// Edmonds' blossom algorithm, with blossoms kept in a disjoint-set forest. O(n^3 log n) at worst.
#include <iostream>
#include <numeric>
#include <utility>
#include <vector>

class Matching {
public:
    explicit Matching(std::vector<std::vector<int>> edges)
        : graph(std::move(edges)), n(static_cast<int>(graph.size())), mate(n, FREE) {}

    bool is_perfect() {
        for (int root = 0; root < n; ++root)
            if (mate[root] == FREE && !augment(root)) return false;
        return true;
    }

private:
    static constexpr int FREE = -1;
    std::vector<std::vector<int>> graph;
    int n;
    std::vector<int> mate, parent, link, queue;
    std::vector<bool> outer;  // reached from the root by an alternating path of even length

    int base(int v) { return link[v] == v ? v : link[v] = base(link[v]); }

    void make_outer(int v) {
        if (!outer[v]) queue.push_back(v);
        outer[v] = true;
    }

    int common_base(int u, int v) {
        std::vector<bool> above_u(n);
        for (u = base(u); mate[u] != FREE; u = base(parent[mate[u]])) above_u[u] = true;
        v = base(v);
        while (mate[v] != FREE && !above_u[v]) v = base(parent[mate[v]]);
        return v;
    }

    // Shrinks the odd cycle closed by the edge u-v, noting the way round it in both directions.
    void contract(int u, int v) {
        const int top = common_base(u, v);
        std::vector<int> cycle;
        for (auto [here, across] : {std::pair{u, v}, std::pair{v, u}}) {
            while (base(here) != top) {
                parent[here] = across;
                across = mate[here];
                make_outer(across);
                cycle.insert(cycle.end(), {here, across});
                here = parent[across];
            }
        }
        for (int w : cycle) link[base(w)] = top;
    }

    void flip_path(int end) {
        while (end != FREE) {
            mate[end] = parent[end];
            end = std::exchange(mate[parent[end]], end);
        }
    }

    bool augment(int root) {
        parent.assign(n, FREE);
        outer.assign(n, false);
        link.resize(n);
        std::iota(link.begin(), link.end(), 0);
        queue.clear();
        make_outer(root);
        for (std::size_t head = 0; head < queue.size(); ++head) {
            const int u = queue[head];
            for (int v : graph[u]) {
                if (outer[v]) {
                    if (base(u) != base(v)) contract(u, v);
                } else if (parent[v] == FREE) {
                    parent[v] = u;
                    if (mate[v] == FREE) {
                        flip_path(v);
                        return true;
                    }
                    make_outer(mate[v]);
                }
            }
        }
        return false;
    }
};

int main() {
    int n;
    std::cin >> n;
    std::vector<int> values(n);
    for (int& value : values) std::cin >> value;
    std::vector<std::vector<int>> graph(n);
    for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
            if (i != j && std::gcd(values[i], values[j]) > 1) graph[i].push_back(j);
    std::cout << (Matching(std::move(graph)).is_perfect() ? "No\n" : "Yes\n");
}
