// Empty container: a std::stack is popped below its bottom.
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
