/* Part of draws.c. Clocks start at a moment chosen by the seed and advance at each reading, ever faster
 * up to 1 ms, so a loop that waits for one ends soon. They stay in the past, so no timed wait blocks for long. */

#define BILLION 1000000000ULL

static u64 tick(void) { return elapsed_ns += 1000 + (elapsed_ns < BILLION ? elapsed_ns >> 10 : 999000); }
static u64 monotonic_ns(void) { return fixed_stream(CLOCK, 0) % (4 * BILLION) + tick(); }
static u64 realtime_ns(void) { return (BILLION + fixed_stream(CLOCK, 1) % 700000000) * BILLION + monotonic_ns(); }

static u64 used_ns(void) { return fixed_stream(CLOCK, 2) % 10000000 + tick(); }

#ifdef _WIN32

/* <time.h> turns `time` into a call through one of these two imported pointers. */
static int64_t time64(int64_t *result) {
    int64_t now = realtime_ns() / BILLION;
    return result ? *result = now : now;
}

static int32_t time32(int32_t *result) { return result ? *result = time64(NULL) : time64(NULL); }

int64_t (*__MINGW_IMP_SYMBOL(_time64))(int64_t *) = time64;
int32_t (*__MINGW_IMP_SYMBOL(_time32))(int32_t *) = time32;
#ifdef _WIN64
int64_t time(int64_t *result) { return time64(result); }
#else
int32_t time(int32_t *result) { return time32(result); }
#endif

long clock(void) { return used_ns() / 1000000; }

#else
#include <sys/time.h>
#include <time.h>

HOOK clock_t clock(void) { return used_ns() / (BILLION / CLOCKS_PER_SEC); }

HOOK time_t time(time_t *result) {
    time_t now = realtime_ns() / BILLION;
    if (result) *result = now;
    return now;
}

HOOK int gettimeofday(struct timeval *result, void *zone) {
    u64 now = realtime_ns();
    (void)zone;
    struct timeval *volatile place = result; /* it may be null, whatever the header promises */
    if (place) *place = (struct timeval){now / BILLION, now % BILLION / 1000};
    return 0;
}

static struct timespec as_timespec(u64 ns) { return (struct timespec){ns / BILLION, ns % BILLION}; }

HOOK int clock_gettime(clockid_t id, struct timespec *result) {
    int is_used = id == CLOCK_PROCESS_CPUTIME_ID || id == CLOCK_THREAD_CPUTIME_ID;
    *result = as_timespec(id == CLOCK_REALTIME ? realtime_ns() : is_used ? used_ns() : monotonic_ns());
    return 0;
}

HOOK int timespec_get(struct timespec *result, int base) {
    *result = as_timespec(realtime_ns());
    return base;
}

#endif
