"""Who is choosing, and the settings of the hand-written strategies. docs/crawl.md explains each."""

from collections.abc import Mapping

from genomes.errors import InputError, unknown
from genomes.jit import Record, new

STRATEGIES = ("baseline", "farmer", "hunter", "rammer", "evolved", "outside")  # the last gives its orders between turns
BASELINE, FARMER, HUNTER, RAMMER, EVOLVED, OUTSIDE = range(len(STRATEGIES))

_FARMING = {"leave": 36, "plough": 300, "scouts": 0, "shuttle": 0, "guard": 0}
DEFAULTS: dict[str, dict[str, int]] = {
    "baseline": {"leave": 36, "plough": 420, "scouts": 1, "miners": 0},
    "farmer": _FARMING | {"evade": 0},
    "hunter": _FARMING | {"hoard": 1500, "latest": 120, "drop": 4, "lead": 1, "rest": 440},
    "rammer": {"leave": 36, "plough": 300, "scouts": 0, "drop": 2, "lead": 1},
}


class Tactics(Record):
    strategy: int
    truce: int  # in training, the turns for which an evolved player may not go looking for the enemy
    leave: int  # leaves a mine when the scroll is this many turns away
    plough: int  # from this turn on, a worker may plough
    scouts: int
    miners: int  # the baseline mines only if this is 1
    shuttle: int  # if 1, works several mines in turn
    guard: int  # energy kept in miners against a collision
    evade: int  # runs from an enemy factory this near, when a collision would be lost
    hoard: int  # hunts once it has this much energy
    latest: int  # or once it is this late
    drop: int  # builds its miner this many moves from the enemy
    lead: int  # rams only with this much more in the bank
    rest: int  # from this turn on, only survives


def read_script(script: str) -> tuple[str, dict[str, int]]:
    """A strategy with its settings, from text such as "hunter,hoard=3000,drop=2"."""
    name, *assignments = (part.strip() for part in script.split(","))
    if name not in DEFAULTS:
        raise unknown("strategy", name, DEFAULTS)
    settings = dict(DEFAULTS[name])
    for assignment in assignments:
        key, _, value = (part.strip() for part in assignment.partition("="))
        if key not in settings:
            raise unknown(f"{name} setting", key, settings)
        if not (value.isdecimal() and len(value) < 10):
            raise InputError(f"The {name} setting {key} must be a whole number under a billion; got {value!r}.")
        settings[key] = int(value)
    return name, settings


def new_tactics(name: str, settings: Mapping[str, int]) -> Tactics:
    tactics = new(Tactics)
    tactics.strategy = STRATEGIES.index(name)
    for key, value in settings.items():
        setattr(tactics, key, value)
    return tactics
