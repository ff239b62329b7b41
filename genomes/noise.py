"""Counter-based random bits for compiled code (SplitMix64): the same on every thread and machine."""

import numpy as np

from genomes.jit import inline


@inline
def random_bits(key: int, counter: int) -> np.uint64:
    """The `counter`-th 64 random bits of the stream named `key`."""
    bits = np.uint64(key) * np.uint64(0xD1342543DE82EF95) + np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def random_share(key: int, counter: int) -> float:
    """Uniform in [0, 1)."""
    return float(np.int64(random_bits(key, counter) >> np.uint64(11))) * 2.0**-53
