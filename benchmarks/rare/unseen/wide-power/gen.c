#include <stdio.h>
#include <stdlib.h>
long long wide(void) { return (long long)rand() << 31 | rand(); }
int main(void) { printf("%lld\n", wide() % 1000000000000000000 + 1); }
