"""Three sets of games that never overlap, and a random stream for each generation.

Everything random in a run derives from its seed and the generation's number, so a checkpoint needs no
generator state to resume exactly.
"""

import numpy as np

from genomes import InputError

FRESH, VALIDATION, TRAINING = range(3)
SPAN = 1 << 29  # each set owns this many seeds; all fit in 31 bits, as other libraries require
STRIDE = 10_007  # prime, and more than a game's turns: Maze Crawler draws each row from seed + turn
_BREEDING, REVIEW, EXPLOITER = range(3, 6)


def _stream(seed: int, purpose: int, generation: int) -> np.random.Generator:
    if seed < 0:
        raise InputError(f"A seed must be 0 or more; got {seed}.")
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(purpose, generation)))


def game_seeds(seed: int, purpose: int, count: int, generation: int = 0) -> np.ndarray:
    """`count` distinct seeds of one set. They are evenly spaced, so `seed % n` deals out n cases in turn."""
    first = _stream(seed, purpose, generation).integers(SPAN)
    return purpose * SPAN + (first + STRIDE * np.arange(count)) % SPAN


def breeding_stream(seed: int, generation: int) -> np.random.Generator:
    return _stream(seed, _BREEDING, generation)


def side_seed(seed: int, purpose: int, generation: int) -> int:
    """For work beside a generation's own, which derives its games and its streams from this as a run does."""
    return int(_stream(seed, purpose, generation).integers(2**63))
