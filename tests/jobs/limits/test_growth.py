"""The fit, on made-up times: real ones would make these tests depend on the machine."""

import random

import pytest

from harness.jobs.limits.growth import fit, least_growth

STARTUP = 0.012


def measured(sizes, cost):
    chooser = random.Random(1)
    return {n: (STARTUP + 3 * cost(n) / cost(sizes[-1])) * chooser.uniform(0.95, 1.05) for n in sizes}


@pytest.mark.parametrize("exponent", [1, 2, 3])
def test_a_power_is_found_under_the_start_up_cost(exponent):
    growth = fit(measured([10, 100, 500, 1000, 2000, 4000], lambda n: n**exponent), STARTUP)
    assert growth.kind == "polynomial"
    assert growth.exponent == pytest.approx(exponent, abs=0.15)


@pytest.mark.parametrize(("base", "sizes"), [(2, [5, 10, 16, 18, 19, 20]), (1.1, [10, 20, 30, 45, 60, 70])])
def test_an_exponential_is_no_power(base, sizes):
    growth = fit(measured(sizes, lambda n: base**n), STARTUP)
    assert growth.kind == "exponential"
    assert growth.base == pytest.approx(base, rel=0.05)


def test_a_high_power_is_not_called_exponential():
    assert fit(measured([20, 30, 36, 44, 52, 60], lambda n: n**5), STARTUP).kind in ("polynomial", "steep")


@pytest.mark.parametrize(
    "seconds",
    [{10: 0.012, 100: 0.014, 1000: 0.02}, {10: 0.012, 100: 0.013, 1000: 2}, {10: 1, 20: 1.1, 40: 1.2}],
)
def test_too_little_signal_gives_no_figure(seconds):
    assert fit(seconds, STARTUP).kind == "unknown"


def test_a_stopped_run_gives_a_bound():
    growth = least_growth({10: 0.012, 20: 0.1}, STARTUP, 40, 6.4)
    assert (growth.kind, growth.exponent) == ("at-least", pytest.approx(6))
