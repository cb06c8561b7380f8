"""Sizes at which tiles, vectors and their remainders go wrong."""

from random import Random

# The values of --tile-size; 0 leaves it out.
TILE_SIZES = (0, 0, 0, *range(2, 10))
# By the rank of the arrays, which must fit the harness's with padding and an offset.
LARGEST_SIDES = {1: 700, 2: 53, 3: 13}
# Large nests fill the widest register tiles, and pass the cost model.
LARGE_SIDES = {1: 9000, 2: 140, 3: 35}
LARGE_CAPACITY = 56000
PRIMES = (3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 101, 127, 257, 509)


def awkward_size(rng: Random, largest: int, tile: int) -> int:
    """A prime, or near a multiple of the tile: loops often leave out two."""
    if largest in LARGE_SIDES.values() and rng.random() < 0.7:
        return rng.randint(largest // 2, largest)
    if rng.random() < 0.3:
        return rng.choice([prime for prime in PRIMES if prime <= largest])
    side = tile or rng.choice(
        [side for side in (4, 6, 8, 16, 32, 64, 256) if side < largest]
    )
    count = rng.randint(1, max(largest // side, 1))
    return min(count * side + rng.choice([-1, 0, 1, 1, 2, 3]), largest)
