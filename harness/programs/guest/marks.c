/* Linked into a program that is built with -fsanitize-coverage=trace-pc, this sets a byte of the file
 * DUIPAI_MARKS for each block of code that runs. harness/programs/marking/ knows the blocks' lines. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MARKS = 1 << 22 };
static char *marks;

/* This runs before a warm host saves the memory. The long names are ones that a program will not have taken. */
static __attribute__((constructor)) void map_marks(void) {
    int file = open64(secure_getenv("DUIPAI_MARKS"), O_RDWR);
    marks = mmap64(0, MARKS, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}

void __sanitizer_cov_trace_pc(void) { marks[(uintptr_t)__builtin_return_address(0) % MARKS] = 1; }
