"""The farmer: parks on a mine until the scroll nears, then on the next, and wins the last turn's tiebreak."""

from envs.crawl.bots.common import either, is_pressed, keep_floor, roam
from envs.crawl.bots.tactics import Tactics
from envs.crawl.perception.enemy import nearest_threat
from envs.crawl.perception.hazards import is_on_own_mine, turns_left
from envs.crawl.players.mind import (
    BUILD_MINER,
    EVADE,
    EXPLORE,
    GIVE,
    MINE,
    NODE,
    WAIT,
    WALK,
    Menu,
    Mind,
    factory_of,
    is_near,
    offers,
)
from genomes.jit import helper, inline

PAYBACK = 10  # turns on a mine that make it worth the trip
SHUTTLE_TICKS = 5


@inline
def _pays(mind: Mind, menu: Menu, option: int, tactics: Tactics) -> bool:
    goal = menu.goals[option]
    return offers(menu, option) and min(goal.life - tactics.leave, turns_left(mind) - goal.turns) > PAYBACK


@helper
def work_mines(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    has_mine, has_node = _pays(mind, menu, MINE, tactics), _pays(mind, menu, NODE, tactics)
    if is_on_own_mine(mind, factory_of(mind)):
        if mind.bank < tactics.guard and (offers(menu, GIVE) or offers(menu, BUILD_MINER)):
            return either(menu, GIVE, BUILD_MINER)
        if tactics.shuttle and has_mine and is_near(menu, MINE, SHUTTLE_TICKS):  # both fill while it walks
            return MINE if 2 * menu.goals[MINE].energy > mind.rules.mine_capacity else WAIT
        return NODE if tactics.shuttle and has_node and is_near(menu, NODE, SHUTTLE_TICKS) else WAIT
    if has_mine and not (has_node and menu.goals[NODE].turns + PAYBACK < menu.goals[MINE].turns):
        return MINE
    if has_node:
        return NODE
    idle = roam(mind, menu, tactics)
    return EXPLORE if idle in (WAIT, WALK) and _pays(mind, menu, EXPLORE, tactics) else idle


@helper
def choose_as_farmer(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    if is_pressed(mind, tactics):
        return keep_floor(mind, menu, tactics)
    if nearest_threat(mind, factory_of(mind))[1] <= tactics.evade and mind.bank <= mind.enemy.bank:
        return either(menu, BUILD_MINER, EVADE)
    return work_mines(mind, menu, tactics)
