"""How letters and the cells of a matrix are laid out in each shape."""

from harness.inputs.randomness import Randomness


def corridor(height: int, width: int, *, sideways: bool) -> list[int]:
    """The cells, in order, of a path along every second row, or along every second column."""
    lines, length = (height, width) if sideways else (width, height)
    path: list[tuple[int, int]] = []
    for line in range(lines):
        along = range(length) if line % 4 < 2 else range(length)[::-1]
        path += [(line, at) for at in (along if line % 2 == 0 else along[-1:])]
    return [line * width + at if sideways else at * width + line for line, at in path]


def winding_values(rand: Randomness, sizes: tuple[int, int], lo: int, hi: int) -> list[int]:
    """Walls at one limit, and a corridor that climbs in steps of one to the other."""
    path = corridor(*sizes, sideways=rand.random() < 0.5)
    is_high = rand.random() < 0.5
    numbers = [lo if is_high else hi] * (sizes[0] * sizes[1])
    step = 1 if hi - lo > 2 * len(path) else 0
    for distance, place in enumerate(path):
        numbers[place] = hi - step * distance if is_high else lo + step * distance
    return numbers


def draw_letters(rand: Randomness, alphabet: str, size: int) -> list[str]:
    shape, rng = rand.shape, rand.rng
    if shape in ("equal", "boundary"):
        return [rng.choice(alphabet if shape == "equal" else alphabet[0] + alphabet[-1])] * size
    if shape == "extreme":  # the two ends of the alphabet
        return rng.choices(alphabet[0] + alphabet[-1], k=size)
    if shape == "periodic":
        period = rng.choices(alphabet, k=rand.between(2, max(2, min(size // 2, 8))))
        return (period * (size // len(period) + 1))[:size]
    if shape == "runs":
        letters = rng.sample(alphabet, min(len(alphabet), rand.span or len(alphabet)))
        return list("".join([rng.choice(letters) * length for length in rand.run_lengths(size)]))
    if shape == "thue-morse":
        pair = rng.sample(alphabet, min(2, len(alphabet)))
        return [pair[index.bit_count() % len(pair)] for index in range(size)]
    if shape in ("dense", "sparse") and len(alphabet) > 1:
        share = (0.5 if shape == "dense" else 0.05) + 0.25 * rand.random()
        random, background = rand.random, alphabet[0]
        others = rng.choices(alphabet[1 : 2 if rand.span == 2 else None], k=size)
        return [letter if random() < share else background for letter in others]
    if rand.span and rand.span < len(alphabet):
        alphabet = alphabet[0] + "".join(rng.sample(alphabet[1:], rand.span - 1))
    return rng.choices(alphabet, k=size)
