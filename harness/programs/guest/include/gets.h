/* C++14 dropped the declaration, but the C library still has the function. */
extern "C" char *gets(char *);
