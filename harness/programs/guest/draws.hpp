// Force-included into C++ generators: swaps the standard engines for ones that draw through draws.c.
// It comes before the user's code, so their macros cannot reach it.
#ifndef DUIPAI_DRAWS_HPP
#define DUIPAI_DRAWS_HPP
#pragma GCC system_header

#include <algorithm>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <random>
#include <string>
#include <type_traits>

extern "C" {
unsigned long long duipai_stream(unsigned long long family, unsigned long long seed);
unsigned long long duipai_draw(unsigned long long *state, int kind, long long lo, unsigned long long last);
unsigned long long *duipai_places(unsigned long long *state, unsigned long long n);
unsigned long long *duipai_device();
}

// Each level of call would use up one of the few frames that name a draw's site.
#define DUIPAI_INLINE __attribute__((always_inline)) inline

namespace duipai {

typedef unsigned long long u64;
enum Kind { range_draw, raw_draw, unit_draw };
const u64 testlib_family = 100, engine_step = 0x9E3779B97F4A7C15ULL;

template <class Int>
DUIPAI_INLINE Int between(u64 *state, Int lo, Int hi) {
    return Int(u64(lo) + duipai_draw(state, range_draw, (long long)lo, u64(hi) - u64(lo)));
}

template <class Real>
DUIPAI_INLINE Real unit(u64 *state) {
    const int bits = std::numeric_limits<Real>::digits < 53 ? std::numeric_limits<Real>::digits : 53;
    return Real(duipai_draw(state, unit_draw, 0, (1ULL << 53) - 1) >> (53 - bits)) / Real(1ULL << bits);
}

template <class Iterator>
DUIPAI_INLINE void rearrange(u64 *state, Iterator first, Iterator last) {
    const u64 n = last - first;
    u64 *places = duipai_places(state, n);
    for (u64 i = 0; i < n; i++)
        for (u64 j; (j = places[i]) != i; places[i] = places[j], places[j] = j) std::iter_swap(first + i, first + j);
    __builtin_free(places);
}

// Stands in for a standard engine, with its range and its interface.
template <int Family, class Result, Result Min, Result Max, Result DefaultSeed>
class engine {
    template <class Sequence>
    using if_sequence = decltype(std::declval<Sequence &>().generate((unsigned *)0, (unsigned *)0));
    u64 state;

public:
    typedef Result result_type;
    static constexpr Result default_seed = DefaultSeed;
    enum : std::size_t { state_size = 624 };  // asked for only to size a seed sequence
    static constexpr Result min() { return Min; }
    static constexpr Result max() { return Max; }

    engine() { seed(); }
    explicit engine(Result value) { seed(value); }
    template <class Sequence, class = if_sequence<Sequence>>
    explicit engine(Sequence &sequence) { seed(sequence); }

    void seed(Result value = DefaultSeed) { state = duipai_stream(Family, value); }
    template <class Sequence, class = if_sequence<Sequence>>
    void seed(Sequence &sequence) {
        unsigned words[2];
        sequence.generate(words, words + 2);
        state = duipai_stream(Family, u64(words[0]) << 32 | words[1]);
    }

    DUIPAI_INLINE Result operator()() { return Min + duipai_draw(&state, raw_draw, Min, Max - Min); }
    void discard(u64 count) { state += count * engine_step; }
    u64 *duipai_state() { return &state; }

    friend bool operator==(const engine &a, const engine &b) { return a.state == b.state; }
    friend bool operator!=(const engine &a, const engine &b) { return a.state != b.state; }
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out, const engine &e) {
        return out << e.state;
    }
    template <class Char, class Traits>
    friend std::basic_istream<Char, Traits> &operator>>(std::basic_istream<Char, Traits> &in, engine &e) {
        return in >> e.state;
    }
};

template <int Family, class Result, Result Min, Result Max, Result DefaultSeed>
constexpr Result engine<Family, Result, Min, Max, DefaultSeed>::default_seed;

struct device {
    typedef unsigned result_type;
    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return ~0u; }
    device() {}
    explicit device(const std::string &) {}
    double entropy() const noexcept { return 32; }
    DUIPAI_INLINE unsigned operator()() { return duipai_draw(duipai_device(), raw_draw, 0, max()); }
    u64 *duipai_state() { return duipai_device(); }
};

// testlib keeps its seed in a member. Any value but the mark means that it was just set.
inline u64 *testlib_state(u64 &seed, u64 &state) {
    if (~seed) state = duipai_stream(testlib_family, seed), seed = ~0ULL;
    return &state;
}

}  // namespace duipai

namespace std {

template <class Int = int>
class duipai_uniform_int_distribution : public uniform_int_distribution<Int> {
    typedef uniform_int_distribution<Int> base;

    template <class Engine, class = typename enable_if<sizeof(Int) <= 8, Engine>::type>
    DUIPAI_INLINE auto pick(Engine &e, Int lo, Int hi, int) -> decltype(e.duipai_state(), Int()) {
        return duipai::between(e.duipai_state(), lo, hi);
    }
    template <class Engine>
    Int pick(Engine &e, Int lo, Int hi, long) { return base(lo, hi)(e); }

public:
    typedef typename base::param_type param_type;
    duipai_uniform_int_distribution() {}
    explicit duipai_uniform_int_distribution(Int lo, Int hi = numeric_limits<Int>::max()) : base(lo, hi) {}
    explicit duipai_uniform_int_distribution(const param_type &limits) : base(limits) {}

    template <class Engine>
    DUIPAI_INLINE Int operator()(Engine &e) { return pick(e, this->a(), this->b(), 0); }
    template <class Engine>
    DUIPAI_INLINE Int operator()(Engine &e, const param_type &limits) { return pick(e, limits.a(), limits.b(), 0); }
};

// Every real and discrete distribution draws through generate_canonical.
#define DUIPAI_CANONICAL(Engine, Real)                                                    \
    template <>                                                                           \
    inline Real generate_canonical<Real, numeric_limits<Real>::digits, Engine>(Engine &e) { \
        return duipai::unit<Real>(e.duipai_state());                                      \
    }

#define DUIPAI_STAND_IN(Engine, ...)                                                                   \
    typedef __VA_ARGS__ Engine;                                                                        \
    DUIPAI_CANONICAL(Engine, float)                                                                    \
    DUIPAI_CANONICAL(Engine, double)                                                                   \
    DUIPAI_CANONICAL(Engine, long double)                                                              \
    template <class Iterator>                                                                          \
    void shuffle(Iterator first, Iterator last, Engine &e) { duipai::rearrange(e.duipai_state(), first, last); } \
    template <class Iterator>                                                                          \
    void shuffle(Iterator first, Iterator last, Engine &&e) { duipai::rearrange(e.duipai_state(), first, last); }

DUIPAI_STAND_IN(duipai_mt19937, duipai::engine<10, uint_fast32_t, 0, 0xFFFFFFFF, 5489>)
DUIPAI_STAND_IN(duipai_mt19937_64, duipai::engine<11, uint_fast64_t, 0, 0xFFFFFFFFFFFFFFFF, 5489>)
DUIPAI_STAND_IN(duipai_minstd_rand0, duipai::engine<12, uint_fast32_t, 1, 2147483646, 1>)
DUIPAI_STAND_IN(duipai_minstd_rand, duipai::engine<13, uint_fast32_t, 1, 2147483646, 1>)
DUIPAI_STAND_IN(duipai_knuth_b, duipai::engine<14, uint_fast32_t, 1, 2147483646, 1>)
DUIPAI_STAND_IN(duipai_ranlux24_base, duipai::engine<15, uint_fast32_t, 0, 0xFFFFFF, 19780503>)
DUIPAI_STAND_IN(duipai_ranlux24, duipai::engine<16, uint_fast32_t, 0, 0xFFFFFF, 19780503>)
DUIPAI_STAND_IN(duipai_ranlux48_base, duipai::engine<17, uint_fast64_t, 0, 0xFFFFFFFFFFFF, 19780503>)
DUIPAI_STAND_IN(duipai_ranlux48, duipai::engine<18, uint_fast64_t, 0, 0xFFFFFFFFFFFF, 19780503>)
DUIPAI_STAND_IN(duipai_random_device, duipai::device)

}  // namespace std

#define mt19937 duipai_mt19937
#define mt19937_64 duipai_mt19937_64
#define minstd_rand0 duipai_minstd_rand0
#define minstd_rand duipai_minstd_rand
#define default_random_engine duipai_minstd_rand0
#define knuth_b duipai_knuth_b
#define ranlux24_base duipai_ranlux24_base
#define ranlux24 duipai_ranlux24
#define ranlux48_base duipai_ranlux48_base
#define ranlux48 duipai_ranlux48
#define random_device duipai_random_device
#define uniform_int_distribution duipai_uniform_int_distribution

#endif
