"""Behaviour that the hand-written strategies share."""

from envs.crawl.bots.tactics import HUNTER, RAMMER, Tactics
from envs.crawl.engine.rules import SCOUT, WORKER, Robot
from envs.crawl.options.routines import NEARBY, is_ploughing
from envs.crawl.perception.enemy import nearest_threat
from envs.crawl.perception.hazards import can_move, has_headroom, in_danger, life_of, needed_pace
from envs.crawl.players.mind import (
    ADVANCE,
    BUILD_SCOUT,
    BUILD_WORKER,
    CLIMB,
    CRYSTAL,
    ESCORT,
    EVADE,
    EXPLORE,
    FOLLOW,
    GIVE,
    NODE,
    PLOUGH,
    SEARCH,
    WAIT,
    WALK,
    Menu,
    Mind,
    Unit,
    factory_of,
    is_near,
    offers,
)
from genomes.jit import helper, inline

SOFT_RETURN, FORCED_RETURN = 0.7, 0.9  # of a scout's capacity
GOOD_PACE = 0.7  # rows a move; a route this direct needs no worker


@inline
def either(menu: Menu, option: int, fallback: int) -> int:
    return option if offers(menu, option) else fallback


@helper
def is_pressed(mind: Mind, tactics: Tactics) -> bool:
    """Whether the factory has no turns to spare for anything but going north."""
    factory = factory_of(mind)
    return life_of(mind, factory.row) < tactics.leave or in_danger(mind, factory)


@inline
def _needs_worker(mind: Mind, menu: Menu, tactics: Tactics) -> bool:
    factory, goal = factory_of(mind), menu.goals[ADVANCE]
    if not offers(menu, ADVANCE):
        return in_danger(mind, factory)
    is_too_slow = (goal.row - factory.row) / goal.ticks < min(needed_pace(mind), GOOD_PACE)
    return is_too_slow and mind.now.step >= tactics.plough and in_danger(mind, factory)


@helper
def keep_floor(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    """The survival floor: north by the maze, or behind a worker where the maze is too slow."""
    if is_ploughing(mind, menu):
        return ESCORT
    if offers(menu, BUILD_WORKER) and has_headroom(mind) and _needs_worker(mind, menu, tactics):
        return BUILD_WORKER
    return either(menu, ADVANCE, WAIT)


@inline
def wants_scout(mind: Mind, menu: Menu, tactics: Tactics) -> bool:
    """Only on a turn of cooldown, when building costs the factory no move."""
    return mind.census[SCOUT] < tactics.scouts and offers(menu, BUILD_SCOUT) and not can_move(mind, factory_of(mind))


@helper
def roam(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    """What the factory does with a spare turn: a scout, a crystal on the way, or north without its jump."""
    if wants_scout(mind, menu, tactics):
        return BUILD_SCOUT
    crystal = menu.goals[CRYSTAL]
    if is_near(menu, CRYSTAL, NEARBY) and not crystal.jumps and crystal.life > tactics.leave + 2 * crystal.turns:
        return CRYSTAL
    return either(menu, WALK, either(menu, CLIMB, WAIT))


@helper
def _ferry(mind: Mind, scout: Robot, menu: Menu) -> int:
    """Gathers crystals, and brings the energy home when it is nearly full or has nothing better to do."""
    load = scout.energy / mind.rules.capacity[SCOUT]
    if load >= FORCED_RETURN or (load >= SOFT_RETURN and not is_near(menu, CRYSTAL, NEARBY)):
        can_wait = mind.planned_build != 0 and load < FORCED_RETURN  # the energy is too late for this turn's build
        return GIVE if offers(menu, GIVE) and not can_wait else either(menu, FOLLOW, ADVANCE)
    return ADVANCE if in_danger(mind, scout) else either(menu, CRYSTAL, either(menu, EXPLORE, ADVANCE))


@helper
def choose_for_crew(mind: Mind, unit: Unit, menu: Menu, tactics: Tactics) -> int:
    robot = unit.robot
    if is_near(menu, NODE, 0):
        return NODE
    if robot.kind == WORKER and robot.row >= factory_of(mind).row:
        return PLOUGH
    if nearest_threat(mind, robot)[1] <= 3:
        return EVADE
    if robot.kind == SCOUT:
        return either(menu, SEARCH, EXPLORE) if tactics.strategy in (HUNTER, RAMMER) else _ferry(mind, robot, menu)
    if robot.kind == WORKER:
        return either(menu, GIVE, FOLLOW)  # left behind: it hands its energy back
    return ADVANCE if in_danger(mind, robot) else WAIT
