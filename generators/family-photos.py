"""Family Photos (Codeforces 725F): take photos from stacks of two, or pass."""

from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def family_photos(f: Format):
    n = f.integer("n", 1, 10**5, brute=4)
    f.matrix("stacks", n, 4, 0, 10**9)  # a1 b1 a2 b2


def put_better_on_top(case, draw, share):
    """A photo is better when a + b is larger."""

    def stacked(values):
        photos = sorted([values[:2], values[2:]], key=sum, reverse=draw.random() < share)
        return (*photos[0], *photos[1])

    case.stacks = [stacked(values) for values in case.stacks]


@family_photos.family
def dense(case, draw):
    """Most stacks are worth racing for."""
    put_better_on_top(case, draw, share=0.9)


@family_photos.family
def sparse(case, draw):
    put_better_on_top(case, draw, share=0.1)


@family_photos.family
def nobody_opens(case, draw):
    """Taking the top photo gives the other player more, so both pass."""
    case.stacks = [(min(a1, b2), min(b1, a2), max(b1, a2), max(a1, b2)) for a1, b1, a2, b2 in case.stacks]


@family_photos.family
def ties(case, draw):
    """Both photos of each stack have the same a + b."""
    case.stacks = [(a, b, *draw.choice([(a, b), (b, a)])) for a, b, _, _ in case.stacks]


@family_photos.family(weight=1, start="extreme")
def one_sided(case, draw):
    """The difference passes 32 bits."""
    case.stacks = [(a1, 0, a2, 0) for a1, _, a2, _ in case.stacks]
