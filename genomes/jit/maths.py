"""Functions made of arithmetic alone. A call into the system's library keeps a loop out of vector registers.

They are good to about 1e-15, and give the same bits compiled and as Python.
"""

import math

from genomes.jit import inline, power_of_two

ROUNDER = 1.5 * 2.0**52  # a float this large has no fraction
# Constants in parts, whose leading ones have so few digits that their multiples are exact (Cody and Waite).
PI_PARTS = (3.1415926218032837, 3.1786509424591713e-08, 1.2246467991473532e-16)
LOG_TWO_PARTS = (0.6931471803691238, 1.9082149292705877e-10)
SINE_SERIES = tuple((-1) ** term / math.factorial(2 * term + 1) for term in range(10, 0, -1))
EXP_SERIES = tuple(1 / math.factorial(term) for term in range(13, 0, -1))
LARGEST_EXPONENT = 708.0


@inline
def nearest_whole(value: float) -> float:
    return (value + ROUNDER) - ROUNDER


@inline
def _sine_past(angle: float, half_turns: float) -> float:
    """The sine of what is left of an angle after so many half turns, which must be within a quarter turn."""
    rest = angle - half_turns * PI_PARTS[0] - half_turns * PI_PARTS[1] - half_turns * PI_PARTS[2]
    square, series = rest * rest, 0.0
    for term in range(len(SINE_SERIES)):
        series = (series + SINE_SERIES[term]) * square
    return rest + rest * series


@inline
def _negated_if_odd(value: float, count: float) -> float:
    return value if nearest_whole(0.5 * count) == 0.5 * count else -value


@inline
def sin(angle: float) -> float:
    """Of an angle in radians, up to about 1e8."""
    half_turns = nearest_whole(angle * (1 / math.pi))
    return _negated_if_odd(_sine_past(angle, half_turns), half_turns)


@inline
def cos(angle: float) -> float:
    """Of an angle in radians, up to about 1e8."""
    half_turns = nearest_whole(angle * (1 / math.pi) + 0.5)
    return _negated_if_odd(_sine_past(angle, half_turns - 0.5), half_turns)


@inline
def _exp_in_parts(value: float) -> tuple[float, float]:
    """`scale` and `excess`, where exp(value) = scale * (1 + excess)."""
    value = min(max(value, -LARGEST_EXPONENT), LARGEST_EXPONENT)
    doublings = nearest_whole(value * (1 / math.log(2)))
    rest = value - doublings * LOG_TWO_PARTS[0] - doublings * LOG_TWO_PARTS[1]
    excess = 0.0
    for term in range(len(EXP_SERIES)):
        excess = (excess + EXP_SERIES[term]) * rest
    return power_of_two(doublings), excess


@inline
def exp(value: float) -> float:
    """It levels off beyond plus and minus 708, near the ends of a float's range."""
    scale, excess = _exp_in_parts(value)
    return scale + scale * excess


@inline
def tanh(value: float) -> float:
    """The hyperbolic tangent."""
    scale, excess = _exp_in_parts(2.0 * value)
    growth = (scale - 1.0) + scale * excess
    return growth / (growth + 2.0)
