/* Part of draws.c: the C library's generators, and what the C++ libraries keep out of their headers. */

static u64 libc_state, device_state;

static u64 *libc_stream(void) {
    if (!libc_state) libc_state = duipai_stream(LIBC, 1);
    return &libc_state;
}

u64 *duipai_device(void) {
    if (!device_state) device_state = fixed_stream(DEVICE, 0);
    return &device_state;
}

HOOK void srand(unsigned seed) { libc_state = duipai_stream(LIBC, seed); }
HOOK int rand(void) { return draw_from(FRAME, libc_stream(), RAW, 0, RAND_MAX); }

#ifndef _WIN32 /* which has none of the rest */

static u64 rand48_state;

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
HOOK void srandom(unsigned seed) { libc_state = duipai_stream(LIBC, seed); }
HOOK long random(void) { return draw_from(FRAME, libc_stream(), RAW, 0, INT32_MAX); }
HOOK void srand48(long seed) { rand48_state = duipai_stream(RAND48, (u64)(uint32_t)seed << 16 | 0x330E); }
HOOK void lcong48(unsigned short parameters[7]) { rand48_state = duipai_stream(RAND48, join48(parameters)); }
HOOK double drand48(void) { return draw_from(FRAME, rand48_stream(), UNIT, 0, LAST_UNIT) * 0x1p-53; }
HOOK long lrand48(void) { return draw_from(FRAME, rand48_stream(), RAW, 0, INT32_MAX); }
HOOK long mrand48(void) { return (int32_t)draw_from(FRAME, rand48_stream(), RAW, 0, UINT32_MAX); }
HOOK double erand48(unsigned short parts[3]) { return draw_with48(FRAME, parts, UNIT, LAST_UNIT) * 0x1p-53; }
HOOK long nrand48(unsigned short parts[3]) { return draw_with48(FRAME, parts, RAW, INT32_MAX); }
HOOK long jrand48(unsigned short parts[3]) { return (int32_t)draw_with48(FRAME, parts, RAW, UINT32_MAX); }

HOOK unsigned short *seed48(unsigned short parts[3]) {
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

HOOK int rand_r(unsigned *seed) {
    u64 state = fixed_stream(CALLER_STATE, *seed);
    *seed = *seed * 1664525u + 1013904223u;
    return draw_from(FRAME, &state, RAW, 0, RAND_MAX);
}

/* std::random_device of libstdc++, under its mangled names. */
HOOK unsigned _ZNSt13random_device9_M_getvalEv(void) { return draw_from(FRAME, duipai_device(), RAW, 0, UINT32_MAX); }
HOOK void _ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(void) {}
HOOK void _ZNSt13random_device7_M_finiEv(void) {}
HOOK double _ZNKSt13random_device13_M_getentropyEv(void) { return 32; }

/* What std::random_shuffle draws on in libc++. */
HOOK uint_fast32_t _ZNSt3__112__rs_defaultclEv(void) { return draw_from(FRAME, libc_stream(), RAW, 0, UINT32_MAX); }

#endif
