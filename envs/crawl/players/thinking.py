"""One turn of thought, from the view in a player's mind to an order for each of its robots."""

from collections.abc import Callable, Mapping
from typing import Any

from envs.crawl.bots.baseline import choose_as_baseline
from envs.crawl.bots.common import choose_for_crew
from envs.crawl.bots.farmer import choose_as_farmer
from envs.crawl.bots.hunter import choose_as_hunter
from envs.crawl.bots.tactics import EVOLVED, FARMER, HUNTER, RAMMER, Tactics
from envs.crawl.engine.configuration import configure
from envs.crawl.engine.rules import FACTORY, ORDER_NAMES
from envs.crawl.engine.view import uid_of
from envs.crawl.networks.policy import Brains, choose_by_network
from envs.crawl.options.menus import offer
from envs.crawl.options.orders import adopt, intend
from envs.crawl.options.shield import shield
from envs.crawl.perception.enemy import forget_enemy, remember_enemy
from envs.crawl.perception.temper import forget_temper, remember_temper
from envs.crawl.perception.terrain import forget_terrain, remember_finds, remember_units, remember_walls
from envs.crawl.players.mind import LONG_AGO, Mind, menu_of
from genomes.forward import Genome
from genomes.jit import inline, kernel, new


@kernel
def forget(mind: Mind) -> None:
    """Readies a mind for a new game."""
    forget_terrain(mind)
    forget_enemy(mind)
    forget_temper(mind)
    mind.menus[0].step, mind.vetoes, mind.sacrifices = LONG_AGO, 0, 0


def new_mind(configuration: Mapping[str, Any]) -> Mind:
    mind = new(Mind)
    configure(mind.rules, configuration)
    forget(mind)
    return mind


@kernel
def perceive(mind: Mind) -> int:
    """Updates memory from the view. Returns how many robots there are to plan for."""
    remember_walls(mind)
    remember_units(mind)
    if mind.count == 0 or mind.units[0].robot.kind != FACTORY:  # the game is over
        mind.count = 0
        return 0
    remember_finds(mind)
    remember_enemy(mind)
    remember_temper(mind)
    return mind.count


@kernel
def choose(mind: Mind, index: int, tactics: Tactics, brains: Brains, genome: Genome) -> int:
    unit, menu = mind.units[index], menu_of(mind, index)
    if tactics.strategy == EVOLVED:
        return choose_by_network(mind, unit, menu, brains, genome, tactics.truce)
    if index:
        return choose_for_crew(mind, unit, menu, tactics)
    if tactics.strategy in (HUNTER, RAMMER):
        return choose_as_hunter(mind, menu, tactics)
    if tactics.strategy == FARMER:
        return choose_as_farmer(mind, menu, tactics)
    return choose_as_baseline(mind, menu, tactics)


@inline
def think(mind: Mind, strategy: Callable[[Mind, int, Any], int], has_time: Callable[[], bool], own: Any) -> None:
    """`strategy(mind, index, own)` picks a robot's option. Once time is up, all but the factory just stand."""
    for index in range(perceive(mind)):
        if index == 0 or has_time():
            if offer(mind, index):
                adopt(mind, index, strategy(mind, index, own))
            intend(mind, index)
    shield(mind)


def orders_of(mind: Mind) -> dict[str, str]:
    """What it has just thought of, in Kaggle's terms."""
    units = (mind.units[index] for index in range(mind.count))
    return {uid_of(unit.robot): ORDER_NAMES[unit.order] for unit in units}
