// Empty container: back() of a vector that has never held anything.
// In fresh processes it failed on 15 of the first 761 seeds: about 1 in 51.
#include <cstdio>
#include <vector>
char s[200];
int main() {
    scanf("%s", s);
    std::vector<char> open;
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') open.push_back(*c == '(' ? ')' : ']');
        else if (open.back() != *c) return puts("NO"), 0;
        else open.pop_back();
    }
    puts(open.empty() ? "YES" : "NO");
}
