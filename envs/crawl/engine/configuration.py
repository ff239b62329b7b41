"""The official settings, their limits, and how they become `Rules`."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from envs.crawl.engine.rules import KINDS, MAX_SIZE, MAX_STEPS, Rules
from genomes.errors import InputError

MAX_AMOUNT = 10**9
UNLIMITED = 1 << 60

SETTINGS: dict[str, tuple[float, float, float]] = {  # default, least, most
    "episodeSteps": (501, 2, MAX_STEPS),
    "width": (20, 6, MAX_SIZE),
    "height": (20, 10, MAX_SIZE),
    "factoryEnergy": (1000, 100, MAX_AMOUNT),
    "energyPerTurn": (1, 0, MAX_AMOUNT),
    "crystalDensity": (0.06, 0, 1),
    "miningNodeDensity": (0.03, 0, 1),
    "doorProbability": (0.08, 0, 1),
    **{f"vision{kind.title()}": (reach, 1, MAX_SIZE) for kind, reach in zip(KINDS, (4, 5, 3, 3), strict=True)},
    **{
        name: (default, 1, MAX_AMOUNT)
        for name, default in {
            **{"scoutCost": 50, "workerCost": 200, "minerCost": 300},
            **{"scoutMaxEnergy": 100, "workerMaxEnergy": 300, "minerMaxEnergy": 500},
            **{"factoryMovePeriod": 2, "workerMovePeriod": 2, "minerMovePeriod": 2},
            **{"wallBuildCost": 100, "wallRemoveCost": 100, "transformCost": 100},
            **{"mineMaxEnergy": 1000, "mineRate": 50, "crystalMinEnergy": 10, "crystalMaxEnergy": 50},
            **{"factoryBuildCooldown": 10, "factoryJumpCooldown": 20},
            **{"scrollStartInterval": 10, "scrollEndInterval": 2, "scrollRampSteps": 450},
        }.items()
    },
}


def complete(configuration: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting that the rules depend on, checked against its limits."""
    settings = {}
    for name, (default, least, most) in SETTINGS.items():
        value = configuration.get(name, default)
        kind, words = (Real, "a number") if isinstance(default, float) else (Integral, "a whole number")
        if not isinstance(value, kind) or isinstance(value, bool) or not least <= float(value) <= most:
            raise InputError(f"The setting {name} must be {words} from {least:,} to {most:,}; got {value!r}.")
        settings[name] = float(value) if kind is Real else int(float(value))
    if settings["crystalMinEnergy"] > settings["crystalMaxEnergy"]:
        raise InputError("The setting crystalMinEnergy must be at most crystalMaxEnergy.")
    return settings


def configure(rules: Rules, configuration: Mapping[str, Any]) -> None:
    settings = complete(configuration)
    rules.episode_steps, rules.width, rules.height = settings["episodeSteps"], settings["width"], settings["height"]
    rules.whole_row = (1 << settings["width"]) - 1
    rules.factory_energy, rules.upkeep = settings["factoryEnergy"], settings["energyPerTurn"]
    rules.wall_build_cost, rules.wall_remove_cost = settings["wallBuildCost"], settings["wallRemoveCost"]
    rules.transform_cost, rules.ramp_steps = settings["transformCost"], settings["scrollRampSteps"]
    rules.mine_capacity, rules.mine_rate = settings["mineMaxEnergy"], settings["mineRate"]
    rules.build_cooldown, rules.jump_cooldown = settings["factoryBuildCooldown"], settings["factoryJumpCooldown"]
    rules.crystal_least, rules.crystal_most = settings["crystalMinEnergy"], settings["crystalMaxEnergy"]
    rules.crystal_density, rules.node_density = settings["crystalDensity"], settings["miningNodeDensity"]
    rules.door_chance = settings["doorProbability"]
    rules.cost[:] = [settings.get(f"{kind}Cost", 0) for kind in KINDS]
    rules.capacity[:] = [settings.get(f"{kind}MaxEnergy", UNLIMITED) for kind in KINDS]
    rules.period[:] = [settings.get(f"{kind}MovePeriod", 1) for kind in KINDS]
    rules.vision[:] = [settings[f"vision{kind.title()}"] for kind in KINDS]
    steps = _scroll_steps(settings)
    rules.scrolls = len(steps)
    rules.scroll_step[: len(steps) + 2 * MAX_SIZE] = steps + [UNLIMITED] * (2 * MAX_SIZE)


def _scroll_steps(settings: Mapping[str, int]) -> list[int]:
    first, last, ramp = (settings[f"scroll{name}"] for name in ("StartInterval", "EndInterval", "RampSteps"))
    steps, step = [], first - 1
    while step <= settings["episodeSteps"] - 2:
        steps.append(step)
        step += last if step >= ramp else max(last, round(first - (first - last) * (step / ramp)))
    return steps
