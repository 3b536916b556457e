#include <cstdio>
#include <cstdlib>
#include <utility>
int name[100];
int main() {
    int n = 20 + rand() % 40;
    for (int i = 0; i < n; i++) name[i] = i + 1, std::swap(name[i], name[rand() % (i + 1)]);
    printf("%d\n", n);
    for (int i = 1; i < n; i++) printf("%d %d\n", name[rand() % i], name[i]);
}
