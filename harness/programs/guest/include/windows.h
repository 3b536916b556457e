/* Often included and seldom used. Like the real one, it brings in the C headers. A source that calls
 * more of Windows than this still fails to compile. */
#ifndef DUIPAI_WINDOWS_H
#define DUIPAI_WINDOWS_H
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef unsigned long DWORD;

static inline DWORD GetTickCount(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Generators sleep to get a new seed from the clock, which they have here without waiting. */
static inline void Sleep(DWORD milliseconds) { (void)milliseconds; }
#endif
