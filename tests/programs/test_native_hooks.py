import pytest

from harness.shrinking.tape.format import LOWEST, Kind, Padding, Script

C_LIBRARY = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main(void) {
        unsigned own = 1;
        unsigned short parts[3] = {1, 2, 3};
        printf("%d\n", rand());
        srand(time(0) ^ getpid());
        printf("%d\n", rand());
        srandom(9);
        printf("%ld\n", random());
        srand48(9);
        printf("%f\n", drand48());
        printf("%ld\n", lrand48());
        printf("%ld\n", mrand48());
        printf("%f\n", erand48(parts));
        printf("%ld\n", nrand48(parts));
        printf("%ld\n", jrand48(parts));
        seed48(parts);
        printf("%ld\n", lrand48());
        printf("%d\n", rand_r(&own));
    }
"""


@pytest.mark.parametrize("prebuilt", [False, True])
def test_the_c_library(native_generator, prebuilt):
    native_generator(C_LIBRARY, "gnu11", prebuilt=prebuilt).check_control()


def test_clocks_follow_the_seed_and_advance(native_generator):
    source = r"""
        #include <stdio.h>
        #include <sys/time.h>
        #include <time.h>
        int main(void) {
            struct timeval day;
            struct timespec steady;
            time_t start = time(0);
            gettimeofday(&day, 0);
            clock_gettime(CLOCK_MONOTONIC, &steady);
            printf("%ld\n%ld\n%ld\n%ld\n", start, day.tv_usec, steady.tv_nsec, clock());
            while (time(0) < start + 3) {}
        }
    """
    generator = native_generator(source, "gnu11")
    assert generator.lines(1) == generator.lines(1)
    assert not set(generator.lines(1)) & set(generator.lines(2))


ENGINES = r"""
    #include <algorithm>
    #include <chrono>
    #include <cstdio>
    #include <random>
    #define int long long
    using namespace std;
    mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());
    int rand(int lo, int hi) { return uniform_int_distribution<int>(lo, hi)(rng); }
    #define SHOW(draw) for (int i = 0; i < 30; i++) printf("%.4f%c", (double)(draw), i < 29 ? ' ' : '\n');
    signed main() {
        random_device device;
        seed_seq sequence{device(), device()};
        std::mt19937_64 wide(sequence);
        default_random_engine unseeded;
        ranlux48 slow(5);
        SHOW(rand(-5, 5))
        SHOW(wide() % 1000)
        SHOW(slow())
        SHOW(uniform_int_distribution<>(1, 6)(device))
        SHOW(uniform_real_distribution<float>(1, 2)(unseeded))
        SHOW(bernoulli_distribution(0.5)(rng))
        SHOW(normal_distribution<>()(wide))
        int p[30];
        for (int i = 0; i < 30; i++) p[i] = i;
        shuffle(p, p + 30, rng);
        SHOW(p[i])
        std::shuffle(p, p + 30, mt19937(7));
        SHOW(p[i])
        mt19937 twin = rng;
        int first = rand(1, 1000000);
        rng = twin;
        printf("%lld %lld\n", first, rand(1, 1000000));
    }
"""


@pytest.mark.parametrize("standard", ["c++11", "gnu++20"])
def test_standard_engines_and_distributions(native_generator, standard):
    generator = native_generator(ENGINES, standard)
    first_range = next(s for s in generator.check_control().sites.values() if s.kind is Kind.RANGE)
    assert (len(first_range), first_range.lo(0), first_range.last(0)) == (30, -5, 10)
    *_, shuffled, _, twins = generator.padded(Padding(cap=9, patience=30))
    assert sorted(map(float, shuffled.split())) == list(range(30))
    assert len(set(twins.split())) == 1


def test_repeated_seeds_and_the_draw_limit(native_generator):
    source = r"""
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            srand(3);
            for (int i = 0; i < 9; i++) printf("%d%c", rand() % 100, i < 8 ? ' ' : '\n');
            srand(3);
            for (int i = 0; i < 9; i++) printf("%d%c", rand() % 100, i < 8 ? ' ' : '\n');
        }
    """
    generator = native_generator(source, "gnu11")
    [site] = generator.check_control().sites
    assert generator.lines(1, Script(1, {site: range(9)}, 9, {}, LOWEST).encode(False)) == 2 * [
        "0 1 2 3 4 5 6 7 8"
    ]
    assert generator.run(1, Script(1, {}, 8, {}, LOWEST).encode(False)) is None


# Only the signatures that the hooks look for are as in testlib.
TESTLIB_STAND_IN = r"""
    #ifndef _TESTLIB_H_
    #define _TESTLIB_H_
    class random_t {
        unsigned long long seed = 1;
        long long nextBits(int bits) { return (seed = seed * 69069 % 4294967291) % (1LL << bits); }
    public:
        void setSeed(long long value) { seed = value; }
        int next(int n) { return nextBits(31) % n; }
        int next(int from, int to) { return from + next(to - from + 1); }
        double next() { return nextBits(30) / 1073741824.0; }
    };
    random_t rnd;
    template <typename _RandomAccessIter>
    void shuffle(_RandomAccessIter __first, _RandomAccessIter __last) {
        for (int n = __last - __first; n > 1; n--) std::swap(__first[n - 1], __first[rnd.next(n)]);
    }
    #endif
"""


def test_testlib(native_generator, tmp_path):
    (tmp_path / "testlib.h").write_text(TESTLIB_STAND_IN)
    generator = native_generator(r"""
        #include <cstdio>
        #include <utility>
        #include "testlib.h"
        int main() {
            rnd.setSeed(1);
            char letters[] = "abcdefghij";
            shuffle(letters, letters + 10);
            printf("%d\n%d\n%f\n%s\n", rnd.next(1000000), rnd.next(-7, 1000000), rnd.next(), letters);
        }
    """)
    generator.check_control()
    assert generator.padded(Padding(cap=1, patience=99)) == ["0", "-7", "0.000000", "abcdefghij"]
