#include <bits/stdc++.h>
using namespace std;

int votes[7];

int main() {
    int n, x;
    scanf("%d", &n);
    while (n--) scanf("%d", &x), votes[x]++;
    printf("%d\n", *max_element(votes, votes + 7));
}
