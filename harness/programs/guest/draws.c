/* Makes a C or C++ generator's randomness and clocks follow DUIPAI_SEED, and records or replays its draws.
 * harness/shrinking/tape/format.py describes the script and the tape, and harness/steering/rules.py the rules.
 * A warm host restores this file's memory for each case, so everything starts at the first call. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <time.h>
#include <unistd.h>

typedef unsigned long long u64;
enum { RANGE, RAW, UNIT, KEY };
enum { LOW, HIGH, NATURAL, VALUE, TURNS, TOTAL };
enum { HERE, ANYWHERE };
enum { LIBC = 1, RAND48, CALLER_STATE, DEVICE, CLOCK }; /* families of streams; draws.hpp has more */
enum { SITE_FRAMES = 4, LARGEST_FRAME = 1 << 16, PADS_PER_DOUBLING = 3 };
#define STEP 0x9E3779B97F4A7C15ULL
#define LAST_KEY 0x7FFFFFFFULL
#define FRAME __builtin_frame_address(0)

typedef struct { u64 site, kind, lo, last, offset; } Draw;
typedef struct { u64 base, cap, from_top, patience; } Padding;
typedef struct { u64 site; Padding padding; u64 count, offsets[]; } Queue;
typedef struct { u64 record, limit; Padding padding; u64 queues; } Script;
typedef struct { u64 factor, reading, site, back; } Term;
typedef struct { u64 constant; Term terms[2]; } Formula;
typedef struct { u64 weight; long long spread; Formula target; } Move;
typedef struct { u64 site, count; Formula lo, modulus; Move moves[]; } Rule;
typedef struct { u64 patience, count; } Rules;
typedef struct { u64 time, value; } Past;
typedef struct { const Queue *queue; const Rule *rule; Past *past; u64 taken, room, total; } Cursor;
typedef struct { u64 key, value; } Slot;
typedef struct { Slot *slots; u64 size, used; } Table;

static int started, taping, spoiled;
static u64 case_key, entry_point, drawn, tape_room, elapsed_ns, dice;
static const Script *script;
static const Rules *rules;
static Cursor *anywhere;
static Draw *tape;
static Table streams, cursors, visited;

static u64 mix(u64 x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL;
    x = (x ^ x >> 27) * 0x94D049BB133111EBULL;
    return x ^ x >> 31;
}

static void *need(void *memory) {
    if (!memory) _exit(EXIT_FAILURE);
    return memory;
}

/* The value kept for a well-mixed key. It starts as 0, and the caller must set it to something else. */
static u64 *lookup(Table *table, u64 key) {
    if (2 * table->used >= table->size) {
        Table grown = {NULL, table->size ? 4 * table->size : 8, 0};
        grown.slots = need(calloc(grown.size, sizeof(Slot)));
        for (Slot *old = table->slots; table->size--; old++)
            if (old->value) *lookup(&grown, old->key) = old->value;
        free(table->slots);
        *table = grown;
    }
    for (u64 i = key;; i++) {
        Slot *slot = &table->slots[i & (table->size - 1)];
        if (!slot->value) slot->key = key, table->used++;
        if (slot->key == key) return &slot->value;
    }
}

static Cursor *cursor_at(u64 site) {
    u64 *cursor = lookup(&cursors, site);
    if (!*cursor) *cursor = (uintptr_t)need(calloc(1, sizeof(Cursor)));
    return (Cursor *)(uintptr_t)*cursor;
}

static void read_script(const char *path) {
    size_t size = 0, room = 2048;
    char *bytes = need(malloc(room));
    int file = open(path, O_RDONLY);
    for (ssize_t got; (got = read(file, bytes + size, room - size)) > 0;)
        if ((size += got) == room) bytes = need(realloc(bytes, room *= 4));
    close(file);
    if (size < sizeof(Script)) return;
    script = (const Script *)bytes;
    const Queue *queue = (const Queue *)(script + 1);
    for (u64 i = 0; i < script->queues; i++, queue = (const Queue *)(queue->offsets + queue->count))
        cursor_at(queue->site)->queue = queue;
    if ((const char *)queue == bytes + size) return;
    rules = (const Rules *)queue;
    const Rule *rule = (const Rule *)(rules + 1);
    for (u64 i = 0; i < rules->count; i++, rule = (const Rule *)(rule->moves + rule->count))
        cursor_at(rule->site)->rule = rule;
    anywhere = cursor_at(ANYWHERE);
}

static void write_out(const char *next, size_t left) {
    int file = open(getenv("DUIPAI_TAPE"), O_WRONLY);
    for (ssize_t put; left && (put = write(file, next, left)) > 0; left -= put) next += put;
    close(file);
}

static void write_tape(void) {
    if (!spoiled && (!script || script->record)) write_out((const char *)tape, drawn * sizeof(Draw));
}

/* Exits with success, because a failure would cut the host's batch short. */
static void give_up(void) {
    write_out("!", 1);
    _exit(EXIT_SUCCESS);
}

static void start(void) {
    const char *seed = getenv("DUIPAI_SEED"), *script_path = getenv("DUIPAI_SCRIPT");
    started = 1;
    case_key = mix((seed ? strtoull(seed, NULL, 10) : 0) + STEP);
    taping = script_path && getenv("DUIPAI_TAPE");
    if (!taping) return;
    entry_point = getauxval(AT_ENTRY);
    read_script(script_path);
    atexit(write_tape);
}

/* Names a call by its last few return addresses, so the callers of a helper such as rnd(l, r) stay apart.
 * Code built without frame pointers leaves any value in the chain, hence the checks. */
static u64 site_of(void **frame) {
    extern void *__libc_stack_end;
    u64 site = STEP;
    for (int depth = 0; depth < SITE_FRAMES; depth++) {
        u64 address = (uintptr_t)frame[1] - entry_point;
        if (address + (1 << 24) >= 1 << 25) break;
        site = mix(site + address);
        void **outer = frame[0];
        if (outer <= frame || (uintptr_t)outer - (uintptr_t)frame > LARGEST_FRAME) break;
        if ((uintptr_t)outer % sizeof outer || (void *)outer >= __libc_stack_end) break;
        frame = outer;
    }
    return site;
}

static u64 scripted(u64 site, u64 last, u64 natural) {
    Cursor *cursor = cursor_at(site);
    const Queue *queue = cursor->queue;
    u64 index = cursor->taken++, count = queue ? queue->count : 0;
    if (index < count) return queue->offsets[index] < last ? queue->offsets[index] : last;
    const Padding *padding = queue ? &queue->padding : &script->padding;
    u64 pads = index - count;
    u64 doublings = pads > padding->patience ? (pads - padding->patience) / PADS_PER_DOUBLING : 0;
    if (!padding->cap || doublings > 63 || padding->cap > last >> doublings) return natural;
    u64 offset = padding->base + natural % (padding->cap << doublings);
    if (offset > last) offset %= last + 1;
    return padding->from_top ? last - offset : offset;
}

/* A random number below `size`, apart from the generator's own streams. */
static u64 roll(u64 size) { return mix(~case_key + (dice += STEP)) % size; }

static u64 turns_since(const Cursor *here, const Cursor *there) {
    if (there == here || !there->taken) return here->taken;
    u64 since = there->past[there->taken - 1].time, low = 0, high = here->taken;
    while (low < high) {
        u64 middle = (low + high) / 2;
        if (here->past[middle].time > since) high = middle;
        else low = middle + 1;
    }
    return here->taken - low;
}

/* Returns 0 if the formula reads a draw that has not been made. */
static int evaluate(const Formula *formula, const Cursor *here, const Draw *draw, u64 *result) {
    u64 sum = formula->constant;
    for (const Term *term = formula->terms; term < formula->terms + 2 && term->factor; term++) {
        const Cursor *there = term->site == HERE ? here : cursor_at(term->site);
        u64 value;
        if (term->reading == LOW) value = draw->lo;
        else if (term->reading == HIGH) value = draw->lo + draw->last;
        else if (term->reading == NATURAL) value = draw->lo + draw->offset;
        else if (term->reading == TOTAL) value = there->total;
        else if (term->reading == TURNS) value = turns_since(here, there);
        else if (!there->taken || there->taken < term->back) return 0;
        else value = there->past[term->back ? there->taken - term->back : roll(there->taken)].value;
        sum += term->factor * value;
    }
    *result = sum;
    return 1;
}

static u64 moved(const Rule *rule, const Cursor *here, const Draw *draw) {
    u64 weights = 0, target;
    for (u64 i = 0; i < rule->count; i++) weights += rule->moves[i].weight;
    const Move *move = rule->moves;
    for (u64 pick = roll(weights); pick >= move->weight; move++) pick -= move->weight;
    if (!evaluate(&move->target, here, draw, &target)) return draw->offset;
    u64 spread = llabs(move->spread), shift = roll((spread < draw->last ? spread : draw->last) + 1);
    u64 offset = target - draw->lo + (move->spread < 0 ? -shift : shift);
    if (offset <= draw->last) return offset;
    return -offset < offset - draw->last ? 0 : draw->last; /* the nearer end */
}

static void remember(Cursor *cursor, u64 value) {
    if (cursor->taken == cursor->room)
        cursor->past = need(realloc(cursor->past, (cursor->room = 4 * cursor->room + 8) * sizeof(Past)));
    cursor->past[cursor->taken++] = (Past){drawn, value};
    cursor->total += value;
}

static u64 steered(Draw raw) {
    Cursor *here = cursor_at(raw.site);
    if (here->taken >= rules->patience) return raw.offset;
    const Rule *rule = here->rule ? here->rule : anywhere->rule;
    Draw draw = raw;
    u64 modulus = 0;
    int reduced = evaluate(&rule->modulus, here, &raw, &modulus) && (long long)modulus > 0 && modulus - 1 <= raw.last;
    if (reduced) {
        draw = (Draw){.last = modulus - 1, .offset = (raw.lo + raw.offset) % modulus};
        evaluate(&rule->lo, here, &raw, &draw.lo);
    }
    u64 offset = moved(rule, here, &draw);
    remember(here, draw.lo + offset);
    remember(anywhere, draw.lo + offset);
    if (offset == draw.offset) return raw.offset;
    return reduced ? (offset + modulus - raw.lo % modulus) % modulus : offset;
}

/* `place` is the stream's state. A place seen before means a repeated seed or a copied engine. */
static u64 through_tape(u64 place, Draw draw) {
    u64 *first = lookup(&visited, mix(place));
    if (*first) {
        const Draw *earlier = &tape[*first - 1];
        if (earlier->kind == draw.kind && earlier->last == draw.last) {
            if (!script && earlier->offset != draw.offset) spoiled = 1;
            return script ? earlier->offset : draw.offset;
        }
        if (script) give_up();
        spoiled = 1;
        return draw.offset;
    }
    if (script && drawn >= script->limit) give_up();
    if (script) draw.offset = rules ? steered(draw) : scripted(draw.site, draw.last, draw.offset);
    if (drawn == tape_room) tape = need(realloc(tape, (tape_room = 2 * tape_room + 64) * sizeof(Draw)));
    tape[drawn++] = draw;
    *first = drawn;
    return draw.offset;
}

static u64 natural_offset(u64 *state, u64 last) {
    u64 bits = mix(*state += STEP);
#ifdef __SIZEOF_INT128__
    return ((unsigned __int128)bits * last + bits) >> 64;
#else
    return last + 1 ? bits % (last + 1) : bits;
#endif
}

static inline u64 draw_from(void *frame, u64 *state, int kind, long long lo, u64 last) {
    u64 offset = natural_offset(state, last);
    return taping ? through_tape(*state, (Draw){site_of(frame), kind, lo, last, offset}) : offset;
}

/* The k-th distinct seed gets the k-th stream, whatever its value: a process id or an address as the seed
 * is then reproducible, and equal seeds still give equal numbers. */
u64 duipai_stream(u64 family, u64 seed) {
    if (!started) start();
    u64 *ordinal = lookup(&streams, mix(mix(family) + seed));
    if (!*ordinal) *ordinal = streams.used;
    return mix(case_key + *ordinal * STEP);
}

static u64 fixed_stream(u64 family, u64 name) {
    if (!started) start();
    return mix(case_key ^ mix(mix(family) + name));
}

/* An offset from 0 to `last`. */
u64 duipai_draw(u64 *state, int kind, long long lo, u64 last) { return draw_from(FRAME, state, kind, lo, last); }

static int ascending(const void *a, const void *b) {
    return (*(const u64 *)a > *(const u64 *)b) - (*(const u64 *)a < *(const u64 *)b);
}

/* Where each of n elements goes, for the caller to free. The tape holds a sort key for each element,
 * so dropping one keeps the order of the rest. */
u64 *duipai_places(u64 *state, u64 n) {
    u64 *places = need(calloc(2 * n + 1, sizeof(u64))), *keys = places + n, place = *state;
    for (u64 i = 0; i < n; i++) {
        u64 j = natural_offset(state, i);
        places[i] = places[j];
        places[j] = i;
    }
    if (!taping) return places;
    u64 site = site_of(FRAME);
    for (u64 i = 0; i < n; i++)
        keys[i] = through_tape(place += STEP, (Draw){site, KEY, 0, LAST_KEY, places[i]}) << 32 | i;
    qsort(keys, n, sizeof(u64), ascending);
    for (u64 i = 0; i < n; i++) places[(uint32_t)keys[i]] = i;
    return places;
}

/* The C library's generators. */

static u64 libc_state, rand48_state, device_state;

static u64 *libc_stream(void) {
    if (!libc_state) libc_state = duipai_stream(LIBC, 1);
    return &libc_state;
}

static u64 *rand48_stream(void) {
    if (!rand48_state) rand48_state = duipai_stream(RAND48, 0);
    return &rand48_state;
}

static u64 join48(const unsigned short parts[3]) { return parts[0] | (u64)parts[1] << 16 | (u64)parts[2] << 32; }

static u64 draw_with48(void *frame, unsigned short parts[3], int kind, u64 last) {
    u64 state = fixed_stream(CALLER_STATE, join48(parts)), next = join48(parts) * 0x5DEECE66DULL + 11;
    for (int i = 0; i < 3; i++) parts[i] = next >> 16 * i;
    return draw_from(frame, &state, kind, 0, last);
}

#define LAST_UNIT ((1ULL << 53) - 1)
void srand(unsigned seed) { libc_state = duipai_stream(LIBC, seed); }
void srandom(unsigned seed) { libc_state = duipai_stream(LIBC, seed); }
int rand(void) { return draw_from(FRAME, libc_stream(), RAW, 0, RAND_MAX); }
long random(void) { return draw_from(FRAME, libc_stream(), RAW, 0, INT32_MAX); }
void srand48(long seed) { rand48_state = duipai_stream(RAND48, (u64)(uint32_t)seed << 16 | 0x330E); }
void lcong48(unsigned short parameters[7]) { rand48_state = duipai_stream(RAND48, join48(parameters)); }
double drand48(void) { return draw_from(FRAME, rand48_stream(), UNIT, 0, LAST_UNIT) * 0x1p-53; }
long lrand48(void) { return draw_from(FRAME, rand48_stream(), RAW, 0, INT32_MAX); }
long mrand48(void) { return (int32_t)draw_from(FRAME, rand48_stream(), RAW, 0, UINT32_MAX); }
double erand48(unsigned short parts[3]) { return draw_with48(FRAME, parts, UNIT, LAST_UNIT) * 0x1p-53; }
long nrand48(unsigned short parts[3]) { return draw_with48(FRAME, parts, RAW, INT32_MAX); }
long jrand48(unsigned short parts[3]) { return (int32_t)draw_with48(FRAME, parts, RAW, UINT32_MAX); }

unsigned short *seed48(unsigned short parts[3]) {
    static unsigned short previous[3];
    u64 next = duipai_stream(RAND48, join48(parts)), name = mix(rand48_state) >> 16;
    /* The caller may hand `previous` back, to resume the stream that ends here. */
    u64 *resumed = lookup(&streams, mix(mix(CALLER_STATE) + join48(parts)));
    if (!*resumed) *resumed = next;
    next = *resumed;
    *lookup(&streams, mix(mix(CALLER_STATE) + name)) = rand48_state ? rand48_state : next;
    for (int i = 0; i < 3; i++) previous[i] = name >> 16 * i;
    rand48_state = next;
    return previous;
}

int rand_r(unsigned *seed) {
    u64 state = fixed_stream(CALLER_STATE, *seed);
    *seed = *seed * 1664525u + 1013904223u;
    return draw_from(FRAME, &state, RAW, 0, RAND_MAX);
}

/* std::random_device of libstdc++, under its mangled names. */

u64 *duipai_device(void) {
    if (!device_state) device_state = fixed_stream(DEVICE, 0);
    return &device_state;
}

unsigned _ZNSt13random_device9_M_getvalEv(void) { return draw_from(FRAME, duipai_device(), RAW, 0, UINT32_MAX); }
void _ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(void) {}
void _ZNSt13random_device7_M_finiEv(void) {}
double _ZNKSt13random_device13_M_getentropyEv(void) { return 32; }

/* Clocks start at a moment chosen by the seed and advance at each reading, ever faster up to 1 ms,
 * so a loop that waits for one ends soon. They stay in the past, so no timed wait blocks for long. */

#define BILLION 1000000000ULL

static u64 tick(void) { return elapsed_ns += 1000 + (elapsed_ns < BILLION ? elapsed_ns >> 10 : 999000); }
static u64 monotonic_ns(void) { return fixed_stream(CLOCK, 0) % (4 * BILLION) + tick(); }
static u64 realtime_ns(void) { return (BILLION + fixed_stream(CLOCK, 1) % 700000000) * BILLION + monotonic_ns(); }

clock_t clock(void) { return (fixed_stream(CLOCK, 2) % 10000000 + tick()) / (BILLION / CLOCKS_PER_SEC); }

time_t time(time_t *result) {
    time_t now = realtime_ns() / BILLION;
    if (result) *result = now;
    return now;
}

int gettimeofday(struct timeval *result, void *zone) {
    u64 now = realtime_ns();
    (void)zone;
    if (result) *result = (struct timeval){now / BILLION, now % BILLION / 1000};
    return 0;
}

int clock_gettime(clockid_t id, struct timespec *result) {
    u64 now;
    if (id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE)
        now = realtime_ns();
    else if (id == CLOCK_MONOTONIC || id == CLOCK_MONOTONIC_COARSE || id == CLOCK_MONOTONIC_RAW)
        now = monotonic_ns();
    else
        return ((int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime"))(id, result);
    *result = (struct timespec){now / BILLION, now % BILLION};
    return 0;
}

int timespec_get(struct timespec *result, int base) { return clock_gettime(CLOCK_REALTIME, result) ? 0 : base; }
