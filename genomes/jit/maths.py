"""Functions made of arithmetic alone. A call into the system's library keeps a loop out of vector registers.

They are good to 1e-12, and give the same bits compiled and as Python.
"""

import math

from genomes.jit import inline, power_of_two

ROUNDER = 1.5 * 2.0**52  # a float this large has no fraction
# Constants in parts, whose leading ones have so few digits that their multiples are exact (Cody and Waite).
PI_PARTS = (3.1415926218032837, 3.178650954705639e-08)
LOG_TWO_PARTS = (0.6931471803691238, 1.9082149292705877e-10)
# Taylor's series, shortened by Chebyshev economisation: of (sin(x) - x) / x^3 in x^2, and of (exp(x) - 1 - x) / x^2.
# They are summed in pairs (Estrin's scheme), so that few operations wait for each other.
SINE_SERIES = (
    -0.16666666666658486,
    0.00833333333094413,
    -0.00019841268710276758,
    2.7557123312844693e-06,
    -2.5036751420692103e-08,
    1.5502612960852127e-10,
)
EXP_SERIES = (
    0.49999999999955097,
    0.166666666666483,
    0.04166666678628104,
    0.008333333353718986,
    0.001388883910717376,
    0.0001984120875394296,
    2.4867872065874667e-05,
    2.762510345612561e-06,
)
LARGEST_EXPONENT = 708.0


@inline
def nearest_whole(value: float) -> float:
    return (value + ROUNDER) - ROUNDER


@inline
def _sine_past(angle: float, half_turns: float) -> float:
    """The sine of what is left of an angle after so many half turns, which must be within a quarter turn."""
    a, b, c, d, e, f = SINE_SERIES
    rest = angle - half_turns * PI_PARTS[0] - half_turns * PI_PARTS[1]
    square = rest * rest
    fourth = square * square
    return rest + rest * square * ((a + b * square) + fourth * ((c + d * square) + fourth * (e + f * square)))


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
    a, b, c, d, e, f, g, h = EXP_SERIES
    square = rest * rest
    low, high = (a + b * rest) + square * (c + d * rest), (e + f * rest) + square * (g + h * rest)
    return power_of_two(doublings), rest + square * (low + square * square * high)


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
