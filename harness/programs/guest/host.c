/* Preloaded into a native program, this runs it once per case without starting it again.
 *
 * It takes over just before the program's constructors. In "fork" mode each case is a child. In "reset"
 * mode each case runs in this process, and memory and descriptors are put back afterwards; a seccomp
 * filter stops the process at any system call whose effect could not be put back. The heap is left as the
 * C library lays it out, so that an overrun meets what it would meet in a fresh process.
 * harness/programs/warm.py describes the shared memory and the DUIPAI_HOST variable. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { COUNT, DONE, CHILD, UNSOUND, EXPECTED, STATUS, PEAK, CURSOR, ROOM, SEEDS, INPUT_ENDS, OUTPUT_ENDS, REWINDS };
enum { FIRST_OWN_FD = 200, MOST_REGIONS = 256, MOST_SPANS = 1 << 20, MOST_BYTES = 1 << 27 };
enum { FILLED_STACK = 16 << 10, CLEARED_STACK = 8 << 20 };
#define WIDEST_GAP (INTPTR_MAX >> 27)
enum { CLEAN, SAVED, TOUCHED };

/* A program may have a function or a variable called read, kill or fork, which a plain call would reach. */
#define LIBRARY_FUNCTIONS(F) \
    F(close) F(dup3) F(fcntl) F(fork) F(ftruncate) F(getenv) F(getpagesize) F(getpid) F(getrusage) F(kill) \
    F(lseek) F(madvise) F(mincore) F(mmap) F(munmap) F(open) F(prctl) F(pread) F(pwrite) F(read) F(setpgid) \
    F(sigaction) F(sprintf) F(strchr) F(strcmp) F(strstr) F(strtok_r) F(strtol) F(strtoul) F(syscall) \
    F(unsetenv) F(wait4) F(write)
#define DECLARE(name) __typeof__(name) *name;
#define LOOK_UP(name) libc.name = dlsym(RTLD_NEXT, #name);
static struct { LIBRARY_FUNCTIONS(DECLARE) } libc;

struct gap { char *at; size_t bytes; };
struct region { char *at, *copy; unsigned char *marks, *resident; size_t pages; int anonymous; };
struct span { char *at, *copy; size_t bytes; int mark; };

/* Kept in a mapping of its own, which a reset leaves alone. */
static struct host {
    volatile int64_t *words;
    char *bytes, *seed, *pipes[2], *heap_end;
    int wake, reply, inputs, outputs, files[8], standard[3], status, regions, spans, gaps, fill;
    size_t page, touched_bytes;
    long faults, cases;
    sigjmp_buf ended;
    struct gap gap[MOST_REGIONS];
    struct region region[MOST_REGIONS];
    struct span span[MOST_SPANS];
} *host;

static void give_up(void) {
    host->words[UNSOUND] = 1;
    libc.kill(libc.getpid(), SIGKILL);
}

/* Our own memory lies far from the program's, where it neither absorbs an overrun nor suffers from one. */
static void *map_apart(size_t bytes, int flags, int fd) {
    static uintptr_t next = (UINTPTR_MAX >> 26) + 1;
    void *at = libc.mmap((void *)next, bytes, PROT_READ | PROT_WRITE, flags | MAP_NORESERVE, fd, 0);
    if (at == MAP_FAILED) give_up();
    next += bytes + (1 << 16);
    return at;
}

static void *reserve(size_t bytes) { return map_apart(bytes, MAP_PRIVATE | MAP_ANONYMOUS, -1); }

/* ---- Memory ---- */

/* Marks the pages that are in memory, and lists the runs of marked pages. No other page has changed. */
static void find_spans(int mark) {
    host->spans = host->touched_bytes = 0;
    for (struct region *r = host->region; r < host->region + host->regions; r++) {
        if (r->anonymous && libc.mincore(r->at, r->pages * host->page, r->resident)) give_up();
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
                if (host->spans == MOST_SPANS) give_up();
                last = &host->span[host->spans++];
                *last = (struct span){r->at + i * host->page, r->copy + i * host->page, 0, r->marks[i]};
            }
            last->bytes += host->page;
            if (last->mark == TOUCHED) host->touched_bytes += host->page;
        }
    }
}

static void add_region(char *from, char *to, int anonymous) {
    if (host->regions == MOST_REGIONS) give_up();
    size_t pages = (to - from) / host->page;
    libc.madvise(from, to - from, MADV_NOHUGEPAGE);
    host->region[host->regions++] =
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
        if (previous >= host->heap_end && gap && host->gaps < MOST_REGIONS)
            host->gap[host->gaps++] = (struct gap){from - gap, gap};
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
    host->heap_end = (char *)libc.syscall(SYS_brk, 0);
    read_layout(map_apart(1 << 16, MAP_SHARED | MAP_ANONYMOUS, -1), 1 << 16);
    grow_stack();
    char *unused_stack = (char *)(((uintptr_t)__builtin_frame_address(0) - FILLED_STACK + host->page) & -host->page);
    libc.madvise(unused_stack - CLEARED_STACK, CLEARED_STACK, MADV_DONTNEED);
    add_region(unused_stack - CLEARED_STACK, unused_stack, 1);
    find_spans(SAVED);
    for (struct span *s = host->span; s < host->span + host->spans; s++) memcpy(s->copy, s->at, s->bytes);
}

/* Gives back the memory that the case asked the system for. */
static void release_new_memory(void) {
    if ((char *)libc.syscall(SYS_brk, host->heap_end) != host->heap_end) give_up();
    for (struct gap *gap = host->gap; gap < host->gap + host->gaps; gap++) libc.munmap(gap->at, gap->bytes);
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
    if (faults != host->faults) { /* a page cannot come into memory without a fault */
        release_new_memory();
        find_spans(TOUCHED);
    }
    host->faults = faults;
    /* Pages that one large case touched would otherwise be cleared after every later case. */
    int release = ++host->cases % 128 == 0 && host->touched_bytes > 1 << 20;
    for (struct span *s = host->span; s < host->span + host->spans; s++) {
        if (s->mark == SAVED) memcpy(s->at, s->copy, s->bytes);
        else if (!release || libc.madvise(s->at, s->bytes, MADV_DONTNEED)) memset(s->at, 0, s->bytes);
    }
    if (!release) return;
    for (struct region *r = host->region; r < host->region + host->regions; r++)
        for (size_t i = 0; i < r->pages; i++)
            if (r->marks[i] == TOUCHED) r->marks[i] = CLEAN;
    find_spans(TOUCHED);
}

/* ---- System calls ---- */

static void on_system_call(int signal, siginfo_t *info, void *context) {
    (void)signal;
    if (info->si_syscall != SYS_exit_group) give_up();
#if defined(__x86_64__)
    host->status = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RDI] & 255;
#elif defined(__aarch64__)
    host->status = ((ucontext_t *)context)->uc_mcontext.regs[0] & 255;
#else
    give_up();
#endif
    siglongjmp(host->ended, 1);
}

#define ALLOW(name) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

static void confine(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(pwrite64), ALLOW(lseek),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(ioctl), ALLOW(openat), ALLOW(close), ALLOW(close_range),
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
    if (host && host->regions && !start) start = ticks - 1;
    return ticks - start;
}

/* ---- Cases ---- */

/* Waits for a case, and lays out its files and seed. */
static void begin_case(int stop) {
    volatile int64_t *words = host->words;
    while (stop || words[DONE] >= words[COUNT]) {
        char byte = 0;
        if (libc.write(host->reply, &byte, 1) != 1 || libc.read(host->wake, &byte, 1) != 1) libc.kill(libc.getpid(), SIGKILL);
        stop = 0;
    }
    volatile int64_t *end = words + words[INPUT_ENDS] + words[DONE] * host->inputs;
    for (int i = 0; i < host->inputs; i++) {
        int64_t size = end[i + 1] - end[i];
        if (libc.pwrite(host->files[i], host->bytes + end[i], size, 0) != size) give_up();
        int shorter = !words[DONE] || size < end[i + 1 - host->inputs] - end[i - host->inputs];
        if (shorter && libc.ftruncate(host->files[i], size)) give_up();
    }
    host->fill = (end[1] - end[0]) % 3 * 0x5A; /* zero, positive or negative; the same again for the same input */
    int *written = host->files + host->inputs;
    for (int i = words[DONE] && words[REWINDS]; i < host->outputs; i++)
        if (libc.ftruncate(written[i], 0)) give_up();
    if (!words[DONE] || !words[REWINDS] || libc.lseek(2, 0, SEEK_CUR)) {
        if (libc.ftruncate(written[host->outputs], 0)) give_up();
        libc.lseek(2, 0, SEEK_SET);
    }
    libc.lseek(0, 0, SEEK_SET), libc.lseek(1, 0, SEEK_SET);
    if (host->seed) libc.sprintf(host->seed, "%d", (int)words[words[SEEDS] + words[DONE]]);
}

/* Collects the outputs. Returns whether the batch must stop here. */
static int end_case(int status) {
    volatile int64_t *words = host->words;
    words[STATUS] = status;
    off_t printed = words[REWINDS] ? libc.lseek(1, 0, SEEK_CUR) : MOST_BYTES;
    if (status != words[EXPECTED]) {
        if (words[REWINDS] && libc.ftruncate(host->files[host->inputs], printed)) give_up();
        return 1;
    }
    for (int i = 0; i < host->outputs; i++) {
        ssize_t got = libc.pread(host->files[host->inputs + i], host->bytes + words[CURSOR], i || printed > MOST_BYTES ? MOST_BYTES : printed, 0);
        if (got < 0) give_up();
        words[words[OUTPUT_ENDS] + words[DONE] * host->outputs + i + 1] = words[CURSOR] += got;
    }
    words[DONE]++;
    return words[CURSOR] > words[ROOM];
}

/* In a dialogue, stdin and stdout are named pipes, opened anew so that each case ends with end of file.
 * Each setting is a descriptor's digit and then a path. */
static void open_pipes(void) {
    for (int i = 0; i < 2 && host->pipes[i]; i++) {
        int fd = host->pipes[i][0] - '0', end = libc.open(host->pipes[i] + 1, fd ? O_WRONLY : O_RDONLY);
        if (end < 0 || libc.dup3(end, fd, 0) < 0) give_up();
        libc.close(end);
    }
}

/* Returns in each child. */
static void serve_by_forking(void) {
    for (int stop = 1;;) {
        begin_case(stop);
        pid_t child = libc.fork();
        if (child < 0) give_up();
        if (!child) {
            libc.setpgid(0, 0);
            libc.close(host->wake), libc.close(host->reply);
            return;
        }
        host->words[CHILD] = child;
        int status;
        struct rusage usage;
        if (libc.wait4(child, &status, 0, &usage) < 0) give_up();
        libc.kill(-child, SIGKILL);
        host->words[CHILD] = 0;
        if (usage.ru_maxrss > host->words[PEAK]) host->words[PEAK] = usage.ru_maxrss;
        stop = end_case(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
}

static void restore_descriptors(void) {
    if (libc.syscall(SYS_close_range, 3, FIRST_OWN_FD - 1, 0)) give_up();
    for (int fd = 0; fd < 3; fd++) libc.dup3(host->standard[fd], fd, 0);
}

static void prepare_for_resets(void) {
    /* Start the heap as stdin's buffer would, so that a small C program does not do so in every case. */
    void *volatile block = malloc(4096);
    free(block);
    for (int fd = 0; fd < 3; fd++) host->standard[fd] = libc.fcntl(fd, F_DUPFD_CLOEXEC, FIRST_OWN_FD);
    restore_descriptors();
    save_memory();
    confine();
}

static int take_descriptor(char **text) {
    int given = libc.strtol(*text, text, 10), own = libc.fcntl(given, F_DUPFD_CLOEXEC, FIRST_OWN_FD);
    libc.close(given);
    return own;
}

static void connect_to_harness(char *text, int argc, char **argv) {
    /* A shared mapping is never part of the saved memory. */
    host = map_apart(sizeof *host, MAP_SHARED | MAP_ANONYMOUS, -1);
    host->page = libc.getpagesize();
    host->wake = take_descriptor(&text), host->reply = take_descriptor(&text);
    int shared = take_descriptor(&text);
    host->bytes = map_apart(libc.lseek(shared, 0, SEEK_END), MAP_SHARED, shared);
    host->words = (int64_t *)host->bytes;
    host->inputs = libc.strtol(text, &text, 10), host->outputs = libc.strtol(text, &text, 10);
    for (int i = 0; i <= host->inputs + host->outputs; i++) host->files[i] = take_descriptor(&text);
    host->seed = libc.getenv("DUIPAI_SEED");
    for (int i = 1; i < argc && host->seed; i++)
        if (!libc.strcmp(argv[i], "{seed}")) argv[i] = host->seed;
    host->pipes[0] = libc.getenv("DUIPAI_PIPE0"), host->pipes[1] = libc.getenv("DUIPAI_PIPE1");
    libc.unsetenv("DUIPAI_HOST");

    /* Setting up the C++ streams is most of a small program's run. Making and ending one user of them
     * does it now, and leaves their reference count as it was. */
    void (*make)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
    void (*end)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitD1Ev");
    char user;
    if (make && end) make(&user), end(&user);
}

typedef int start_function(void *, int, char **, void *, void *, void *, void *);

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *ld_fini, void *stack) {
    start_function *start = dlsym(RTLD_NEXT, "__libc_start_main");
    LIBRARY_FUNCTIONS(LOOK_UP)
    char *setting = libc.getenv("DUIPAI_HOST");
    if (setting) {
        connect_to_harness(libc.strchr(setting, ' '), argc, argv);
        if (setting[0] == 'f') {
            serve_by_forking();
        } else {
            prepare_for_resets();
            if (sigsetjmp(host->ended, 0)) {
                restore_memory();
                restore_descriptors();
                begin_case(end_case(host->status));
            } else {
                begin_case(1);
            }
        }
        open_pipes();
        if (host->regions) fill_stack();
    }
    return start(main, argc, argv, init, fini, ld_fini, stack);
}
