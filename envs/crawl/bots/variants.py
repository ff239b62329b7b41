"""The hand-written opponents: the range of their settings, those that training meets, and some that it does not."""

import numpy as np

OF_BOTH = {
    "leave": (28, 36, 50, 70, 90, 120),
    "plough": (260, 300, 380),
    "scouts": (0, 1, 2),
    "shuttle": (0, 1),
    "guard": (0, 400, 1000, 2500, 5000),
}
RANGE = {
    "farmer": OF_BOTH | {"evade": (0, 3, 5, 7)},
    "hunter": OF_BOTH
    | {"hoard": (300, 900, 2500, 5000), "latest": (1, 100, 200, 350), "drop": (2, 3, 4, 6), "lead": (1, 100, 400)},
}
FARMERS = (
    "farmer",
    "farmer,shuttle=1",
    "farmer,shuttle=1,guard=450,evade=3",
    "farmer,leave=28,evade=4,scouts=1",
    "farmer,shuttle=1,guard=1200,leave=44",
)
HUNTERS = (
    "hunter",
    "hunter,hoard=3000,latest=200,scouts=1,drop=3",
    "hunter,hoard=700,drop=2",
    "hunter,hoard=2500,latest=160,guard=900,shuttle=1",
    "hunter,hoard=2000,drop=6,lead=300",
    "hunter,hoard=5000,latest=300,shuttle=1,lead=150",
    "hunter,hoard=1100,drop=1,leave=28",
    "rammer",
    "rammer,drop=1",
    "rammer,drop=3,scouts=1",
    "rammer,drop=4,lead=100",
)
HELD_OUT = (
    "baseline,miners=1",
    "baseline,scouts=3",
    "farmer,leave=56,plough=400,guard=700",
    "farmer,shuttle=1,scouts=2,evade=2,guard=250",
    "hunter,hoard=4000,latest=260,scouts=2,drop=5,lead=100",
    "hunter,hoard=900,drop=3,lead=450,leave=44",
    "hunter,hoard=1800,latest=90,guard=1500,drop=2,rest=480",
)


def drawn_from_range(count: int, rng: np.random.Generator) -> list[str]:
    """Each strategy in turn, with every setting at random."""
    names = np.resize(list(RANGE), count).tolist()
    return [",".join([name, *(f"{key}={rng.choice(values)}" for key, values in RANGE[name].items())]) for name in names]
