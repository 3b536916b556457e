import pytest

from harness.shrinking.tape.format import LOWEST, Padding, Script

EVERY_FUNCTION = """
    def show(draw):
        print([draw() for _ in range(12)])

    def shuffled():
        items = list("abcdefgh")
        r.shuffle(items)
        return items

    show(r.random)
    show(shuffled)
    show(lambda: r.randint(-5, 500))
    show(lambda: r.randint(1, 10**50))
    show(lambda: (r.randrange(90), r.randrange(3, 90), r.randrange(90, 3, -7)))
    show(lambda: (r.getrandbits(20), r.getrandbits(200), r.randbytes(9)))
    show(lambda: (r.choice("abcdef"), r.choice(range(-9, 9))))
    show(lambda: r.choices("abcdef", k=3))
    show(lambda: r.choices("abc", [1, 0, 2], k=3) + r.choices("abc", cum_weights=[1, 2, 4]))
    show(lambda: r.sample(range(10**9), 3) + r.sample("abcdef", 4) + r.sample("abcd", k=4))
    show(lambda: r.sample("abc", 3, counts=[2, 3, 4]))
    show(lambda: (r.uniform(1, 2), r.triangular(), r.gauss(0, 1), r.normalvariate(0, 1)))
    show(lambda: (r.expovariate(1), r.betavariate(2, 3), r.paretovariate(2), r.vonmisesvariate(1, 1)))
"""


@pytest.mark.parametrize(
    "setup",
    [
        "import random as r",
        "import random as r; r.seed(42)",
        "import random as r, os, time; r.seed(time.perf_counter() + os.getpid())",
        "from random import *; r = Random('constant')",
        "import random; r = type('Mine', (random.Random,), {})()",
        "import random; r = random.SystemRandom()",
    ],
)
def test_every_function_of_random(python_generator, setup):
    python_generator(f"    {setup}{EVERY_FUNCTION}").check_control()


NUMPY = """
    def shuffled(items):
        r.shuffle(items)
        return items

    print([int(integers(1, 1000)) for _ in range(5)])
    print(integers(-50, 50, size=(2, 4)).tolist(), integers([1, 10], [1000, 2000]).tolist())
    print(r.random(3).tolist(), r.random())
    print(r.uniform(-1, 1, 3).tolist(), r.uniform(0, 9))
    print(r.choice(1000, 5).tolist(), r.choice(list("abcdefg")))
    print(r.choice(np.arange(10, 90), 6, replace=False).tolist())
    print(r.choice(5, 20, p=[0.1, 0.2, 0.3, 0.4, 0]).tolist())
    print(r.permutation(12).tolist(), r.permutation(1).tolist())
    print(shuffled(list(range(12))))
    print(shuffled(np.arange(20).reshape(10, 2)).tolist())
"""


@pytest.mark.parametrize(
    "setup",
    [
        "r = np.random.default_rng(); integers = r.integers",
        "r = np.random.Generator(np.random.PCG64(3)); integers = r.integers",
        "r = np.random; r.seed(3); integers = r.randint",
        "r = np.random.RandomState(); integers = r.randint",
    ],
)
def test_numpy(python_generator, setup):
    python_generator(f"    import numpy as np; {setup}{NUMPY}").check_control()


def test_a_home_made_generator_follows_the_seed_through_the_clock(python_generator):
    generator = python_generator("""
        import time
        start = time.time()
        while time.time() < start + 1:
            pass
        print(int(start), time.time_ns())
    """)
    assert generator.lines(1) == generator.lines(1) != generator.lines(2)


def test_callers_of_a_helper_are_separate_sites(python_generator):
    tape = python_generator("""
        from random import randint
        def rnd(lo, hi):
            return randint(lo, hi)
        print(sum(rnd(1, 10**9) for _ in range(300)), [rnd(1, 99) for _ in range(5)])
    """).check_control()
    assert [len(site) for site in tape.sites.values()] == [300, 5]


@pytest.mark.parametrize(
    ("before", "again"),
    [
        ("import random as r; r.seed(5)", "r.seed(5)"),
        ("import random as r; r.random(); state = r.getstate()", "r.setstate(state)"),
        ("import copy, random; r = random.Random(); twin = copy.deepcopy(r)", "r = twin"),
        ("import numpy.random as r; r.seed(5)", "r.seed(5)"),
    ],
)
def test_numbers_drawn_twice_on_purpose_stay_equal(python_generator, before, again):
    draw = "print([int(r.randint(1, 1000)) for _ in range(9)])"
    generator = python_generator("\n".join([before, draw, again, draw]))
    tape = generator.check_control()
    edited = Script(1, {name: range(9) for name in list(tape.sites)[-1:]}, 99, {}, Padding(cap=50))
    first, second = generator.lines(1, edited.encode(False))
    assert first == second


def test_no_tape_when_a_repeated_stream_is_read_differently(python_generator):
    generator = python_generator("""
        import random
        for limit in (100, 1000):
            random.seed(5)
            print(random.randint(1, limit))
    """)
    text, tape = generator.run(1, b"")
    assert text.decode().splitlines() == generator.lines(1)
    assert not tape


def test_padding_ends_retry_loops_and_keeps_samples_distinct(python_generator):
    lines = python_generator("""
        import random
        values = set()
        while len(values) < 20:
            values.add(random.randint(1, 10**9))
        print(max(values) < 10**4)
        print(random.sample(range(50), 4))
    """).padded(Padding(cap=1, patience=4))
    assert lines == ["True", "[0, 1, 2, 3]"]


def test_a_generator_gives_up_at_the_draw_limit(python_generator):
    generator = python_generator("import random\nwhile True: random.random()")
    assert generator.run(1, Script(1, {}, 100, {}, LOWEST).encode(False)) is None
