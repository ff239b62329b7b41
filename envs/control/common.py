"""What the control games share."""

import math

import numpy as np

from genomes.jit.maths import nearest_whole


def clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def wrapped(angle: float) -> float:
    """The same direction, within half a turn of zero."""
    return angle - math.tau * nearest_whole(angle * (1 / math.tau))


def back_none_or_forth(outputs: np.ndarray) -> float:
    """-1, 0 or 1, for the highest of three outputs. A tie goes to the first."""
    back, none, forth = outputs[0], outputs[1], outputs[2]
    return 1.0 if forth > max(back, none) else 0.0 if none > back else -1.0
