// Empty container: a std::stack is popped below its bottom.
// In fresh processes it failed on 15 of the first 164 seeds: about 1 in 11.
#include <cstdio>
#include <stack>
char s[200];
int main() {
    scanf("%s", s);
    std::stack<char> open;
    bool good = true;
    for (char *c = s; *c; c++) {
        if (*c == '(' || *c == '[') open.push(*c == '(' ? ')' : ']');
        else good &= !open.empty() && open.top() == *c, open.pop();
    }
    puts(good && open.empty() ? "YES" : "NO");
}
