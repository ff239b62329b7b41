"""The measures that several of foresight's inputs are made of."""

from envs.crawl.engine.rules import Robot
from envs.crawl.networks.scales import plenty, shortage
from envs.crawl.perception.hazards import life_of, turns_left
from envs.crawl.players.mind import WAIT, Menu, Mind, factory_of, offers
from genomes.jit import inline

LOUD, LOUDER = 5.0, 16.0  # the size of an input. The rarer its case, the more a mutation may change it without harm


@inline
def is_routed(menu: Menu, option: int) -> bool:
    return option != WAIT and (menu.routed >> option) & 1 != 0


@inline
def lateness(mind: Mind) -> float:
    """0 for the first 40% of a game, then up to 1. The scroll soon outruns a miner that is built late."""
    return shortage(turns_left(mind), 0.6 * mind.rules.episode_steps)


@inline
def life_after(mind: Mind, robot: Robot, menu: Menu, option: int) -> int:
    return menu.goals[option].life if is_routed(menu, option) else life_of(mind, robot.row)


@inline
def pace_of(robot: Robot, menu: Menu, option: int) -> float:
    """Rows north for each move."""
    goal = menu.goals[option]
    return (goal.row - robot.row) / max(1, goal.ticks) if offers(menu, option) and is_routed(menu, option) else 0.0


@inline
def risk_of(lead: float, hidden: float) -> float:
    """Roughly the chance that a collision is lost, at this lead over the bank that has been seen."""
    return 1.0 if lead <= 0 else hidden * hidden / (hidden * hidden + lead * lead)


@inline
def lease_of(mind: Mind, robot: Robot, menu: Menu, option: int) -> float:
    """How long a mine could be worked where an option leads: 1 for 120 turns."""
    return plenty(min(life_after(mind, robot, menu, option) - 20, turns_left(mind)), 120.0)


@inline
def leisure(mind: Mind) -> float:
    """0 where the factory must hurry north, and up to 1 with time to spare."""
    return plenty(life_of(mind, factory_of(mind).row) - 30, 30.0)
