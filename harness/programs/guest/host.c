/* Preloaded into a native program on Linux, this runs it once per case without starting it again.
 *
 * It takes over just before the program's constructors. In "fork" mode each case is a child. In "reset"
 * mode each case runs in this process, and memory and descriptors are put back afterwards; a seccomp
 * filter stops the process at any system call whose effect could not be put back. The heap is left as the
 * C library lays it out, so that an overrun meets what it would meet in a fresh process. */
#define _GNU_SOURCE
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <setjmp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

#define MORE_FUNCTIONS(F) \
    F(dup3) F(getpagesize) F(getrusage) F(madvise) F(mincore) F(munmap) F(prctl) F(sigaction) F(strstr) \
    F(strtoul) F(syscall)
#include "host_cases.h"

enum { MOST_REGIONS = 256, MOST_SPANS = 1 << 20, FILLED_STACK = 16 << 10, CLEARED_STACK = 8 << 20 };
#define WIDEST_GAP (INTPTR_MAX >> 27)
enum { CLEAN, SAVED, TOUCHED };

struct gap { char *at; size_t bytes; };
struct region { char *at, *copy; unsigned char *marks, *resident; size_t pages; int anonymous; };
struct span { char *at, *copy; size_t bytes; int mark; };

/* Kept in a mapping of its own, like `host`. */
static struct {
    char *heap_end;
    int standard[3], status, regions, spans, gaps;
    size_t page, touched_bytes;
    long faults, cases;
    sigjmp_buf ended;
    struct gap gap[MOST_REGIONS];
    struct region region[MOST_REGIONS];
    struct span span[MOST_SPANS];
} *saved;

static void *reserve(size_t bytes) { return map_apart(bytes, MAP_PRIVATE | MAP_ANONYMOUS, -1); }

/* ---- Memory ---- */

/* Marks the pages that are in memory, and lists the runs of marked pages. No other page has changed. */
static void find_spans(int mark) {
    saved->spans = saved->touched_bytes = 0;
    for (struct region *r = saved->region; r < saved->region + saved->regions; r++) {
        if (r->anonymous && libc.mincore(r->at, r->pages * saved->page, r->resident)) give_up();
        struct span *last = 0;
        for (size_t i = 0; i < r->pages; i++) {
            if (i % 8 == 0 && r->anonymous && !(*(uint64_t *)(r->resident + i) | *(uint64_t *)(r->marks + i))) {
                i += 7, last = 0;
                continue;
            }
            if (!r->marks[i] && (!r->anonymous || r->resident[i] & 1)) r->marks[i] = mark;
            if (!r->marks[i]) {
                last = 0;
                continue;
            }
            if (!last || last->mark != r->marks[i]) {
                if (saved->spans == MOST_SPANS) give_up();
                last = &saved->span[saved->spans++];
                *last = (struct span){r->at + i * saved->page, r->copy + i * saved->page, 0, r->marks[i]};
            }
            last->bytes += saved->page;
            if (last->mark == TOUCHED) saved->touched_bytes += saved->page;
        }
    }
}

static void add_region(char *from, char *to, int anonymous) {
    if (saved->regions == MOST_REGIONS) give_up();
    size_t pages = (to - from) / saved->page;
    libc.madvise(from, to - from, MADV_NOHUGEPAGE);
    saved->region[saved->regions++] =
        (struct region){from, reserve(to - from), reserve(pages + 8), reserve(pages + 8), pages, anonymous};
}

/* Lists the writable regions, and the gaps beside the libraries, where malloc will put large blocks. */
static void read_layout(char *maps, size_t room) {
    int fd = libc.open("/proc/self/maps", O_RDONLY);
    size_t size = 0;
    for (ssize_t got; (got = libc.read(fd, maps + size, room - 1 - size)) > 0;) size += got;
    if (fd < 0 || size == room - 1) give_up();
    libc.close(fd);
    char *previous = 0, *rest, *word;
    for (char *line = libc.strtok_r(maps, "\n", &rest); line && !libc.strstr(line, "[stack]"); line = libc.strtok_r(0, "\n", &rest)) {
        char *from = (char *)libc.strtoul(line, &word, 16), *to = (char *)libc.strtoul(word + 1, &word, 16);
        size_t gap = from - previous > WIDEST_GAP ? WIDEST_GAP : from - previous;
        if (previous >= saved->heap_end && gap && saved->gaps < MOST_REGIONS)
            saved->gap[saved->gaps++] = (struct gap){from - gap, gap};
        previous = to;
        if (word[2] == 'w' && word[4] == 'p') add_region(from, to, !!libc.strstr(word, " 00:00 0 "));
    }
}

static __attribute__((noinline)) void grow_stack(void) {
    volatile char far[CLEARED_STACK + 2 * FILLED_STACK];
    far[0] = 0;
    (void)far;
}

static void save_memory(void) {
    saved->heap_end = (char *)libc.syscall(SYS_brk, 0);
    read_layout(map_apart(1 << 16, MAP_SHARED | MAP_ANONYMOUS, -1), 1 << 16);
    grow_stack();
    char *unused_stack = (char *)(((uintptr_t)__builtin_frame_address(0) - FILLED_STACK + saved->page) & -saved->page);
    libc.madvise(unused_stack - CLEARED_STACK, CLEARED_STACK, MADV_DONTNEED);
    add_region(unused_stack - CLEARED_STACK, unused_stack, 1);
    find_spans(SAVED);
    for (struct span *s = saved->span; s < saved->span + saved->spans; s++) memcpy(s->copy, s->at, s->bytes);
}

/* Gives back the memory that the case asked the system for. */
static void release_new_memory(void) {
    if ((char *)libc.syscall(SYS_brk, saved->heap_end) != saved->heap_end) give_up();
    for (struct gap *gap = saved->gap; gap < saved->gap + saved->gaps; gap++) libc.munmap(gap->at, gap->bytes);
}

/* A fresh stack starts with the loader's litter. Uninitialised variables get some of ours, never a past case's. */
static __attribute__((noinline)) void fill_stack(void) {
    char litter[FILLED_STACK];
    memset(litter, host->fill, sizeof litter);
    __asm__ volatile("" : : "r"(litter) : "memory");
}

static void restore_memory(void) {
    struct rusage usage;
    libc.getrusage(RUSAGE_THREAD, &usage);
    long faults = usage.ru_minflt + usage.ru_majflt;
    if (faults != saved->faults) { /* a page cannot come into memory without a fault */
        release_new_memory();
        find_spans(TOUCHED);
    }
    saved->faults = faults;
    /* Pages that one large case touched would otherwise be cleared after every later case. */
    int release = ++saved->cases % 128 == 0 && saved->touched_bytes > 1 << 20;
    for (struct span *s = saved->span; s < saved->span + saved->spans; s++) {
        if (s->mark == SAVED) memcpy(s->at, s->copy, s->bytes);
        else if (!release || libc.madvise(s->at, s->bytes, MADV_DONTNEED)) memset(s->at, 0, s->bytes);
    }
    if (!release) return;
    for (struct region *r = saved->region; r < saved->region + saved->regions; r++)
        for (size_t i = 0; i < r->pages; i++)
            if (r->marks[i] == TOUCHED) r->marks[i] = CLEAN;
    find_spans(TOUCHED);
}

/* ---- System calls ---- */

static void on_system_call(int signal, siginfo_t *info, void *context) {
    (void)signal;
    if (info->si_syscall != SYS_exit_group) give_up();
#if defined(__x86_64__)
    saved->status = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RDI] & 255;
#elif defined(__aarch64__)
    saved->status = ((ucontext_t *)context)->uc_mcontext.regs[0] & 255;
#else
    give_up();
#endif
    siglongjmp(saved->ended, 1);
}

#define ALLOW(name) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

static void confine(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(pwrite64), ALLOW(lseek),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(ioctl), ALLOW(openat), ALLOW(close), ALLOW(close_range),
#ifdef SYS_dup2
        ALLOW(dup2),
#endif
        ALLOW(dup), ALLOW(dup3), ALLOW(ftruncate), ALLOW(getrusage), ALLOW(mincore), ALLOW(madvise), ALLOW(futex),
        ALLOW(getpid), ALLOW(gettid), ALLOW(kill), ALLOW(tgkill), ALLOW(rt_sigprocmask), ALLOW(getrandom),
        ALLOW(sysinfo), ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(brk), ALLOW(munmap), ALLOW(mremap),
        /* mmap only as malloc calls it: these are the low half of its fourth argument. */
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, MAP_PRIVATE | MAP_ANONYMOUS, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    struct sigaction action = {.sa_sigaction = on_system_call, .sa_flags = SA_SIGINFO | SA_NODEFER};
    if (libc.sigaction(SIGSYS, &action, 0) || libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        libc.syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter))
        give_up();
}

/* `while (clock() < budget)` must not count the time of earlier cases. */
clock_t clock(void) {
    static clock_t start;
    struct timespec now;
    libc.syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &now);
    clock_t ticks = now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (1000000000 / CLOCKS_PER_SEC);
    if (saved && !start) start = ticks - 1;
    return ticks - start;
}

/* ---- Cases ---- */

static void restore_descriptors(void) {
    if (libc.syscall(SYS_close_range, 3, FIRST_OWN_FD - 1, 0)) give_up();
    for (int fd = 0; fd < 3; fd++) libc.dup3(saved->standard[fd], fd, 0);
}

static void prepare_for_resets(void) {
    saved = map_apart(sizeof *saved, MAP_SHARED | MAP_ANONYMOUS, -1);
    saved->page = libc.getpagesize();
    /* Start the heap as stdin's buffer would, so that a small C program does not do so in every case. */
    void *volatile block = malloc(4096);
    free(block);
    for (int fd = 0; fd < 3; fd++) saved->standard[fd] = libc.fcntl(fd, F_DUPFD_CLOEXEC, FIRST_OWN_FD);
    restore_descriptors();
    save_memory();
    confine();
}

typedef int start_function(void *, int, char **, void *, void *, void *, void *);

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *ld_fini, void *stack) {
    start_function *start = dlsym(RTLD_NEXT, "__libc_start_main");
    int mode = connect_to_harness(argc, argv);
    if (mode) {
        if (mode == 'f') {
            serve_by_forking();
        } else {
            prepare_for_resets();
            if (sigsetjmp(saved->ended, 0)) {
                restore_memory();
                restore_descriptors();
                begin_case(end_case(saved->status));
            } else {
                begin_case(1);
            }
        }
        open_pipes();
        if (saved) fill_stack();
    }
    return start(main, argc, argv, init, fini, ld_fini, stack);
}
