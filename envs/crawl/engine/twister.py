"""The numbers of Python's `random.Random(seed)`, for many seeds at once.

The official map seeds a new Mersenne Twister for every row. Seeding is 1,247 dependent steps, which would
cost more than the game itself; side by side, the processor takes a whole batch in the time of one.
"""

import numpy as np

from genomes.jit import Record, array, helper, highest_bit, inline

LANES = 32
WORDS, SHIFT = 624, 397
MASK = 0xFFFFFFFF


class Twisters(Record):
    lane: int  # the generator being drawn from
    drawn: int
    seeds: list[int] = array(int, LANES)
    keys: list[list[int]] = array(np.uint32, 2, LANES)
    words: list[list[int]] = array(np.uint32, WORDS, LANES)


@inline
def _stirred(word: int, factor: int) -> int:
    return int(np.int64(word) ^ np.int64(word) >> 30) * factor & MASK


@helper
def seed_all(twisters: Twisters) -> None:
    """Seeds each lane from `twisters.seeds`."""
    words, keys, start = twisters.words, twisters.keys, 19650218
    for lane in range(LANES):
        seed = abs(twisters.seeds[lane])
        keys[0][lane], keys[1][lane] = seed & MASK, (seed >> 32) + 1 if seed > MASK else seed
        words[0][lane] = start
    for index in range(1, WORDS):
        start = _stirred(start, 1812433253) + index & MASK
        for lane in range(LANES):
            words[index][lane] = (start ^ _stirred(words[index - 1][lane], 1664525)) + keys[(index - 1) & 1][lane]
    for lane in range(LANES):
        words[1][lane] = (words[1][lane] ^ _stirred(words[WORDS - 1][lane], 1664525)) + keys[1][lane]
    for index in range(2, WORDS):
        for lane in range(LANES):
            words[index][lane] = (words[index][lane] ^ _stirred(words[index - 1][lane], 1566083941)) - index
    for lane in range(LANES):
        words[1][lane] = (words[1][lane] ^ _stirred(words[WORDS - 1][lane], 1566083941)) - 1
        words[0][lane] = 0x80000000


@inline
def use_lane(twisters: Twisters, lane: int) -> None:
    twisters.lane, twisters.drawn = lane, 0


@helper
def _word(twisters: Twisters) -> int:
    words, lane, index = twisters.words, twisters.lane, twisters.drawn
    twisters.drawn = (index + 1) % WORDS
    joined = np.int64(words[index][lane]) & 0x80000000 | np.int64(words[twisters.drawn][lane]) & 0x7FFFFFFF
    word = int(np.int64(words[(index + SHIFT) % WORDS][lane]) ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF)
    words[index][lane] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@inline
def chance(twisters: Twisters, probability: float) -> bool:
    """`random() < probability`."""
    high = _word(twisters) >> 5
    return (high << 26 | _word(twisters) >> 6) * 2.0**-53 < probability


@helper
def below(twisters: Twisters, bound: int) -> int:
    """`randrange(bound)`, for a bound under 2**32."""
    while True:
        drawn = _word(twisters) >> (31 - highest_bit(bound))
        if drawn < bound:
            return drawn
