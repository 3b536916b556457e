from itertools import pairwise

import pytest

from harness.shrinking.loop import Shrink
from harness.shrinking.tape.format import GAVE_UP, Tape
from harness.shrinking.tape.schedule import shrink_draws
from harness.steering.places import DrawPlace
from harness.steering.remainders import Remainders
from harness.steering.runs import printed, record
from harness.steering.steering import Steering


def replayer(generator):
    def run(seed, script):
        result = generator.run(seed, script)
        return (result[0], (generator.folder / "tape").read_bytes()) if result else (b"", GAVE_UP)

    return lambda requests: [run(seed, script) for seed, script in requests]


@pytest.fixture
def c_replay(native_generator):
    def make(body):
        source = f"""
            #include <stdio.h>
            #include <stdlib.h>
            #include <unistd.h>
            #define SHOW(x) printf("%d ", (int)(x))
            int between(int lo, int hi) {{ return lo + rand() % (hi - lo + 1); }}
            int main(void) {{ {body} }}
        """
        return replayer(native_generator(source, "gnu11"))

    return make


def steered(replay, count, constants=()):
    """The numbers that each seed prints, without the cases that gave up."""
    steering = Steering(replay, constants)
    texts = map(printed, replay([(seed, steering.script(seed)) for seed in range(count)]))
    return [list(map(int, text.split())) for text in texts if text is not None]


def last_limits(replay):
    """A natural run's numbers, and the learnt range of each site's last draw in it."""
    recordings = record(replay, [(seed, b"") for seed in range(1, 9)])
    remainders, run = Remainders(replay, 10_000), recordings[0]
    for name in run.tape.sites:
        remainders.learn(name, recordings)
    limits = [remainders.limits(DrawPlace(run, site, len(site) - 1)) for site in run.tape.sites.values()]
    return list(map(int, run.text.split())), limits


def test_fixed_moduli_are_learnt(c_replay):
    ranges = [(0, 1), (1, 3), (1, 64), (-1000, 1000), (1, 10**9), (-(10**9), 10**9)]
    replay = c_replay("".join(f"SHOW(between({lo}, {hi}));" for lo, hi in ranges))
    assert last_limits(replay)[1] == ranges


def test_moduli_that_follow_earlier_draws_are_learnt(c_replay):
    replay = c_replay("""
        int n = between(10, 50), l = between(1, n), r = between(l, n), name[50];
        SHOW(n), SHOW(l), SHOW(r);
        for (int i = 0; i < n; i++) name[i] = i * 7919 % 1009;
        for (int i = 1; i < n; i++) SHOW(name[rand() % i]);
    """)
    (n, left, *_), limits = last_limits(replay)
    assert limits == [(10, 50), (1, n), (left, n), (0, n - 2)]


def test_rare_inputs_appear_and_all_are_the_generators_own(c_replay):
    replay = c_replay("for (int n = between(8, 20); n--;) SHOW(between(-1000000000, 1000000000));")
    arrays = steered(replay, 900, constants=[123456789])
    assert len(arrays) == 900
    assert all(8 <= len(array) <= 20 and max(map(abs, array)) <= 10**9 for array in arrays)
    wanted = {
        "the maximum": lambda array: array == [10**9] * 20,
        "both ends": lambda array: set(array) == {-(10**9), 10**9},
        "near zero": lambda array: set(array) == {-1, 0, 1},
        "rising": lambda array: all(a + 1 == b for a, b in pairwise(array)),
        "alternating": lambda array: array[2:] == array[:-2] and array[0] != array[1],
        "a power of two": lambda array: any(value in (2**26, 2**27, 2**28, 2**29) for value in array),
        "the constant": lambda array: 123456789 in array,
        "a pair with that sum": lambda array: any(a + b == 123456789 and a * b for a, b in pairwise(array)),
    }
    assert [name for name, test in wanted.items() if not any(map(test, arrays))] == []


def test_retry_loops_end(c_replay):
    replay = c_replay("""
        static char used[100000];
        for (int n = between(5, 20); n;) {
            int value = rand() % 100000;
            if (!used[value]) used[value] = 1, SHOW(value), n--;
        }
    """)
    arrays = steered(replay, 100)
    assert len(arrays) == 100
    assert any(max(array) - min(array) < len(array) for array in arrays)


def test_a_site_that_only_steering_reaches_is_learnt(c_replay):
    replay = c_replay("""
        for (int i = 0; i < 5; i++) {
            int kind = rand() % 1000000;
            SHOW(kind);
            if (kind < 3) SHOW(between(2000000, 2765432));
        }
    """)
    assert any(2765432 in numbers for numbers in steered(replay, 300))


def test_python_scripts_repeat_and_record_the_same_input(python_generator):
    replay = replayer(python_generator("import random; print(*random.sample(range(10**9), 5))"))
    steering = Steering(replay)
    seeds = [3, 4, 5, 2**31 - 1]
    searched = replay([(seed, steering.script(seed)) for seed in seeds])
    recorded = replay([(seed, steering.script(seed, record=True)) for seed in seeds])
    assert [text for text, _ in searched] == [text for text, _ in recorded]
    assert [text for text, _ in searched] != [text for text, _ in replay([(seed, b"") for seed in seeds])]
    assert [(tape, len(Tape(full))) for (_, tape), (_, full) in zip(searched, recorded, strict=True)] == [
        (b"", 5)
    ] * 4


def test_scripts_depend_on_the_seed_alone(c_replay):
    replay = c_replay("for (int n = between(1, 9); n--;) SHOW(between(1, 999));")
    one, other, seeds = Steering(replay, [77]), Steering(replay, [77]), range(0, 10**7, 1009)
    assert list(map(one.script, seeds)) == list(map(other.script, reversed(seeds)))[::-1]


def test_a_steered_failure_shrinks(c_replay):
    replay = c_replay("for (int n = between(1, 30); n--;) SHOW(between(1, 1000000000));")
    steering = Steering(replay)

    def fails(text):
        return len(set(text.split())) < len(text.split())

    results = replay([(seed, steering.script(seed)) for seed in range(40)])
    seed = max(range(40), key=lambda seed: (fails(results[seed][0]), len(results[seed][0])))
    shrink = Shrink(
        results[seed][0], lambda texts: next((i for i, t in enumerate(texts) if fails(t)), None), 60
    )

    def from_steered(requests):
        return replay([(seed, script or steering.script(seed, record=True)) for seed, script in requests])

    assert shrink_draws(shrink, from_steered, seed)
    assert shrink.best == b"1 1 "


@pytest.mark.parametrize(
    "body",
    [
        "SHOW(1);",
        "unsigned x = rand(); for (int i = 0; i < 9; i++) SHOW((x = x * 69069 + 1) >> 20);",
        "SHOW(between(1, 9)); SHOW(getpid());",
    ],
    ids=["no draws", "home-made", "another source"],
)
def test_what_cannot_be_steered(c_replay, body):
    assert not Steering(c_replay(body)).steerable


def test_a_generator_that_always_fails_cannot_be_steered():
    assert not Steering(lambda requests: [None] * len(requests)).steerable
