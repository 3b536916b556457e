/* What the native hosts share: the harness's files, the steps of a case, and running each case in a child.
 * harness/programs/warm.py describes the shared memory and the DUIPAI_HOST variable.
 * A host may first define MORE_FUNCTIONS(F), to have those in the table too. */
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT, DONE, CHILD, UNSOUND, EXPECTED, STATUS, PEAK, CURSOR, ROOM, SEEDS, INPUT_ENDS, OUTPUT_ENDS, REWINDS };
enum { FIRST_OWN_FD = 200, MOST_BYTES = 1 << 27, IDLE = 6 };
#ifdef __APPLE__
enum { MAXRSS_PER_KILOBYTE = 1024 };
#else
enum { MAXRSS_PER_KILOBYTE = 1 };
#endif
#ifndef MORE_FUNCTIONS
#define MORE_FUNCTIONS(F)
#endif

/* A program may have a function or a variable called read, kill or fork, which a plain call would reach. */
#define LIBRARY_FUNCTIONS(F) \
    F(close) F(dup2) F(fcntl) F(fork) F(ftruncate) F(getenv) F(getpid) F(kill) F(lseek) F(mmap) F(open) \
    F(pread) F(pwrite) F(read) F(setpgid) F(strcmp) F(strtok_r) F(strtol) F(unsetenv) F(wait4) F(write) \
    MORE_FUNCTIONS(F)
#define DECLARE(name) __typeof__(name) *name;
#define LOOK_UP(name) libc.name = dlsym(RTLD_NEXT, #name);
static struct { LIBRARY_FUNCTIONS(DECLARE) } libc;

/* Kept in a mapping of its own, which a reset leaves alone. */
static struct host {
    volatile int64_t *words;
    char *bytes, *seed, *pipes[2];
    int wake, reply, inputs, outputs, files[8], fill;
} *host;

static void give_up(void) {
    if (host && host->words) host->words[UNSOUND] = 1;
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

/* Waits for a case, and lays out its files and seed. */
static void begin_case(int stop) {
    volatile int64_t *words = host->words;
    while (stop || words[DONE] >= words[COUNT]) {
        char byte = IDLE;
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
    if (host->seed) snprintf(host->seed, sizeof "2147483647", "%d", (int)words[words[SEEDS] + words[DONE]]);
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
        if (end < 0 || libc.dup2(end, fd) < 0) give_up();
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
        int64_t peak = usage.ru_maxrss / MAXRSS_PER_KILOBYTE;
        if (peak > host->words[PEAK]) host->words[PEAK] = peak;
        stop = end_case(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
}

/* Moves a descriptor to where the program will not meet it. */
static int keep_descriptor(int given) {
    int own = libc.fcntl(given, F_DUPFD_CLOEXEC, FIRST_OWN_FD);
    libc.close(given);
    return own;
}

/* Setting up libstdc++'s streams is most of a small program's run. Making and ending one user of them
 * does it now, and leaves their reference count as it was. */
static void set_up_streams(void) {
    void (*make)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
    void (*end)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitD1Ev");
    char user;
    if (make && end) make(&user), end(&user);
}

static char *next_line(char **rest) { return libc.strtok_r(0, "\n", rest); }

/* Returns the first letter of the mode, or 0 in a fresh run. */
static int connect_to_harness(int argc, char **argv) {
    LIBRARY_FUNCTIONS(LOOK_UP)
    char *setting = libc.getenv("DUIPAI_HOST"), *rest;
    if (!setting) return 0;
    int mode = *libc.strtok_r(setting, "\n", &rest);
    host = map_apart(sizeof *host, MAP_SHARED | MAP_ANONYMOUS, -1); /* a shared mapping is never saved */
    host->inputs = libc.strtol(next_line(&rest), 0, 10), host->outputs = libc.strtol(next_line(&rest), 0, 10);
    int shared = keep_descriptor(libc.open(next_line(&rest), O_RDWR));
    host->bytes = map_apart(libc.lseek(shared, 0, SEEK_END), MAP_SHARED, shared);
    host->words = (int64_t *)host->bytes;
    host->wake = keep_descriptor(0), host->reply = keep_descriptor(1);
    char *printed = next_line(&rest), *path = 0;
    for (int i = 0; i <= host->inputs + host->outputs; i++) {
        host->files[i] = keep_descriptor(libc.open(path = next_line(&rest), O_RDWR));
        if (host->files[i] < 0 || (!i && libc.open(path, O_RDONLY) != 0)) give_up();
    }
    if ((libc.strcmp(printed, path) ? libc.open(printed, O_WRONLY) : libc.dup2(2, 1)) != 1) give_up();
    host->seed = libc.getenv("DUIPAI_SEED");
    for (int i = 1; i < argc && host->seed; i++)
        if (!libc.strcmp(argv[i], "{seed}")) argv[i] = host->seed;
    host->pipes[0] = libc.getenv("DUIPAI_PIPE0"), host->pipes[1] = libc.getenv("DUIPAI_PIPE1");
    libc.unsetenv("DUIPAI_HOST");
    set_up_streams();
    return mode;
}
