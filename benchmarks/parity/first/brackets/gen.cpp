// Whether a string of ()[] is balanced. Most strings are, and the rest have one fault.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
int main(int, char **v) {
    std::mt19937 r(atoi(v[1]));
    std::string s, open;
    for (int pairs = r() % 12 ? r() % 10 + 1 : r() % 60 + 1; pairs || !open.empty();) {
        if (pairs && (open.empty() || r() % 2)) {
            int kind = r() % 2;
            s += "(["[kind], open += ")]"[kind], pairs--;
        } else s += open.back(), open.pop_back();
    }
    if (r() % 4 == 0) {
        int at = r() % s.size();
        s[at] = "()[]"[r() % 4];
    }
    puts(s.c_str());
}
