"""The hunter: mines a war chest, finds the other factory, builds a miner, and rams. The rammer never mines.

Both factories die in a collision, and the tiebreak then counts only the energy in the other robots.
"""

from envs.crawl.bots.common import either, is_pressed, keep_floor, wants_scout
from envs.crawl.bots.farmer import work_mines
from envs.crawl.bots.tactics import HUNTER, Tactics
from envs.crawl.engine.rules import MINER
from envs.crawl.perception.enemy import is_enemy_visible
from envs.crawl.perception.hazards import can_move, life_of
from envs.crawl.players.mind import (
    BUILD_MINER,
    BUILD_SCOUT,
    CHASE,
    CRUSH,
    EVADE,
    GIVE,
    SEARCH,
    WAIT,
    Menu,
    Mind,
    factory_of,
    is_near,
    offers,
)
from genomes.jit import helper, inline

LAST_MOMENT = 14  # turns of life that a chase must leave


@inline
def _can_fight(mind: Mind, menu: Menu) -> bool:
    factory = factory_of(mind)
    is_armed = mind.bank > mind.enemy.bank or factory.energy > 1.2 * mind.rules.cost[MINER]
    has_time = offers(menu, CHASE) and min(menu.goals[CHASE].life, life_of(mind, factory.row)) > LAST_MOMENT
    return is_enemy_visible(mind) and is_armed and has_time


@helper
def _fight(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    is_ahead, is_close = mind.bank - mind.enemy.bank >= tactics.lead, is_near(menu, CHASE, tactics.drop)
    may_invest = not is_ahead or not can_move(mind, factory_of(mind))  # a turn on cooldown is free
    if may_invest and offers(menu, GIVE):
        return GIVE
    if may_invest and is_close and offers(menu, BUILD_MINER):
        return BUILD_MINER
    if is_ahead or not is_close:
        return CHASE
    return CRUSH if is_near(menu, CRUSH, 2) else either(menu, EVADE, WAIT)


@inline
def _war_chest(mind: Mind, tactics: Tactics) -> int:
    """The energy under which it mines. A hunt once begun goes on until there is little left."""
    if mind.units[0].option == SEARCH:
        return 2 * mind.rules.cost[MINER]
    return tactics.hoard if mind.now.step < tactics.latest else min(tactics.hoard, 3 * mind.rules.cost[MINER])


@helper
def choose_as_hunter(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    """Also for the rammer."""
    if _can_fight(mind, menu):
        return _fight(mind, menu, tactics)
    if is_pressed(mind, tactics):
        return keep_floor(mind, menu, tactics)
    would_mine = factory_of(mind).energy < _war_chest(mind, tactics) or mind.now.step >= tactics.rest
    if would_mine and tactics.strategy == HUNTER:
        return work_mines(mind, menu, tactics)
    if wants_scout(mind, menu, tactics):
        return BUILD_SCOUT
    is_safe = offers(menu, SEARCH) and menu.goals[SEARCH].life > tactics.leave
    return SEARCH if is_safe else keep_floor(mind, menu, tactics)
