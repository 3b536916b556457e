/* Makes a C or C++ generator's randomness and clocks follow DUIPAI_SEED, and records or replays its draws.
 * harness/shrinking/tape/format.py describes the script and the tape, and harness/steering/rules.py the rules.
 * A warm host restores this file's memory for each case, so everything starts at the first call.
 *
 * It is linked into the generator, or with PRELOADED is a library for one that is already built. It calls only
 * functions of ISO C, whose names a program may not take for its own as it may `read` or `open`. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef PRELOADED
#include <sys/auxv.h>
#endif

#ifdef _WIN32
#define HOOK
#define _Exit _exit
#define FRAME __builtin_return_address(0)
#else
#define HOOK __attribute__((weak)) /* a program's own `random` or `time` wins */
#define FRAME __builtin_frame_address(0)
#endif

typedef unsigned long long u64;
enum { RANGE, RAW, UNIT, KEY };
enum { LOW, HIGH, NATURAL, VALUE, TURNS, TOTAL };
enum { HERE, ANYWHERE };
enum { LIBC = 1, RAND48, CALLER_STATE, DEVICE, CLOCK }; /* families of streams; draws.hpp has more */
enum { SITE_FRAMES = 4, LARGEST_FRAME = 1 << 16, PADS_PER_DOUBLING = 3 };
#define STEP 0x9E3779B97F4A7C15ULL
#define LAST_KEY 0x7FFFFFFFULL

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
    if (!memory) _Exit(EXIT_FAILURE);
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
    FILE *file = need(fopen(path, "rb"));
    setbuf(file, NULL);
    while ((size += fread(bytes + size, 1, room - size, file)) == room) bytes = need(realloc(bytes, room *= 4));
    fclose(file);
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

static void write_out(const char *bytes, size_t size) {
    FILE *file = need(fopen(getenv("DUIPAI_TAPE"), "r+b"));
    setbuf(file, NULL);
    fwrite(bytes, 1, size, file);
    fclose(file);
}

static void write_tape(void) {
    if (!spoiled && (!script || script->record)) write_out((const char *)tape, drawn * sizeof(Draw));
}

/* Exits with success, because a failure would cut the host's batch short. */
static void give_up(void) {
    write_out("!", 1);
    _Exit(EXIT_SUCCESS);
}

static void start(void) {
    const char *seed = getenv("DUIPAI_SEED"), *script_path = getenv("DUIPAI_SCRIPT");
    started = 1;
    case_key = mix((seed ? strtoull(seed, NULL, 10) : 0) + STEP);
    taping = script_path && getenv("DUIPAI_TAPE");
    if (!taping) return;
#ifdef PRELOADED
    entry_point = getauxval(AT_ENTRY);
#else
    entry_point = (uintptr_t)start;
#endif
    read_script(script_path);
    atexit(write_tape);
}

/* Adds a return address to a site's name, unless it is outside the program. */
static int extend(u64 *site, void *returns_to) {
    u64 address = (u64)(uintptr_t)returns_to - entry_point;
    if (address + (1 << 24) >= 1 << 25) return 0;
    *site = mix(*site + address);
    return 1;
}

/* Names a call by its last few return addresses, so the callers of a helper such as rnd(l, r) stay apart. */
#ifdef _WIN32
__declspec(dllimport) unsigned short __stdcall RtlCaptureStackBackTrace(unsigned long, unsigned long, void **, void *);

/* 64-bit Windows keeps no chain of frames, so the system unwinds them, ours first. */
static u64 site_of(void *innermost) {
    void *calls[2 * SITE_FRAMES];
    int count = RtlCaptureStackBackTrace(0, 2 * SITE_FRAMES, calls, NULL), first = 0;
    while (first < count && calls[first] != innermost) first++;
    u64 site = STEP;
    extend(&site, innermost);
    for (int i = first + 1; i < count && i < first + SITE_FRAMES && extend(&site, calls[i]); i++) continue;
    return site;
}
#else
/* Code built without frame pointers leaves any value in the chain, hence the checks. */
static u64 site_of(void **frame) {
    u64 site = STEP;
    for (int depth = 0; depth < SITE_FRAMES && extend(&site, frame[1]); depth++) {
        void **outer = frame[0];
        if (outer <= frame || (uintptr_t)outer - (uintptr_t)frame > LARGEST_FRAME) break;
        if ((uintptr_t)outer % sizeof outer) break;
#ifdef __GLIBC__
        extern void *__libc_stack_end;
        if ((void *)outer >= __libc_stack_end) break;
#endif
        frame = outer;
    }
    return site;
}
#endif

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

#include "draws_rules.h"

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

#include "draws_clocks.h"
#include "draws_libc.h"
