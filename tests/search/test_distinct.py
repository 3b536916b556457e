from harness.search import distinct


def count(number):
    counter = distinct.Distinct()
    prints = distinct.fingerprints([b"2\n%d %d\n" % divmod(i, 500) for i in range(number)])
    counter.add(prints)
    counter.add(prints[: len(prints) // 16 * 8])
    return counter.count


def test_small_counts_are_exact():
    assert count(150_000) == 150_000


def test_large_counts_are_close(monkeypatch):
    monkeypatch.setattr(distinct, "EXACT_UP_TO", 200_000)
    assert abs(count(400_000) - 400_000) < 8_000


def test_long_inputs_that_differ_only_at_the_end_are_distinct():
    counter = distinct.Distinct()
    assert counter.add(distinct.fingerprints([b"1 " * 100_000 + b"%d" % i for i in range(50)])) == 50
