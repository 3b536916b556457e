"""Powers under subset convolution. A function on the subsets of b things is a list of length 2^b."""

from operator import mul


def submasks(number: int) -> list[int]:
    """The numbers made of some of this one's set bits, indexed by the subset chosen."""
    found = [0]
    for bit in range(number.bit_length()):
        if number >> bit & 1:
            found += [mask | 1 << bit for mask in found]
    return found


def labelled_splits(weights: list[int], parts: int, prime: int) -> int:
    """Over all splits of the whole set into labelled parts, the sum of the product of their weights.

    Parts may be empty, and the empty set must weigh 1. O(2^b b^2).
    """
    b = len(weights).bit_length() - 1
    # Parts whose sizes add up to b are disjoint exactly if they cover everything. So count by total
    # size within each subset, and keep the covers by inclusion and exclusion.
    inverses = [pow(j, -1, prime) for j in range(1, b + 1)]
    factors = [[(parts + 1) * i - j for i in range(1, j + 1)] for j in range(1, b + 1)]
    width = prime.bit_length() + b
    total = 0
    for subset, packed in enumerate(ranked_sums(weights, width)):
        size = subset.bit_count()
        f = [(packed >> width * i & (1 << width) - 1) % prime for i in range(1, size + 1)]
        # The coefficients of g = (1 + f)^parts follow one by one from (1 + f) g' = parts * f' g.
        g = [1]
        for row, inverse in zip(factors, inverses, strict=True):
            g.append(sum(map(mul, map(mul, row, f), reversed(g))) * inverse % prime)
        total += -g[b] if (b - size) % 2 else g[b]
    return total % prime


def ranked_sums(weights: list[int], width: int) -> list[int]:
    """For each set, the total weight of its subsets of each size, packed in fields of `width` bits."""
    sums = [weight << width * subset.bit_count() for subset, weight in enumerate(weights)]
    for bit in range(len(sums).bit_length() - 1):
        for subset in range(len(sums)):
            if subset >> bit & 1:
                sums[subset] += sums[subset ^ 1 << bit]
    return sums


def factorials(largest: int, prime: int) -> list[int]:
    table = [1]
    for i in range(1, largest + 1):
        table.append(table[-1] * i % prime)
    return table
