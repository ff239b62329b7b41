"""Each robot's menu. The code says what can be done and how; a strategy says which."""

from envs.crawl.engine.rules import FACTORY, MINER, NORTH, SCOUT, SOUTH, TRANSFER, WORKER, has, spawn_order
from envs.crawl.options.routes import spread
from envs.crawl.options.routines import offer_delivery, offer_harvest, offer_ways_north
from envs.crawl.options.targets import (
    offer_convoy,
    offer_crystals,
    offer_enemies,
    offer_frontier,
    offer_mines,
    offer_nodes,
    offer_north,
    offer_way_home,
)
from envs.crawl.perception.enemy import is_enemy_visible, nearest_threat
from envs.crawl.perception.hazards import (
    can_afford,
    can_move,
    can_top_up,
    distance,
    is_open,
    life_of,
    neighbour,
    spendable,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    BUILD_SCOUT,
    DODGE,
    EVADE,
    FOLLOW,
    GIVE,
    MAX_TICKS,
    PLOUGH,
    WAIT,
    WALK,
    Menu,
    Mind,
    Unit,
    factory_of,
    menu_of,
    offers,
)
from genomes.jit import helper, inline, kernel

CREW_TICKS = 12
ALARM_DISTANCE = 5
NO_SIDE = -1e9


@helper
def _offer_routes(mind: Mind, unit: Unit, menu: Menu) -> None:
    kind = unit.robot.kind
    spread(mind, menu.flood, unit.robot, MAX_TICKS if kind == FACTORY else CREW_TICKS)
    menu.offered, menu.step, menu.version = 1 << WAIT, mind.now.step, mind.version
    offer_north(mind, unit, menu)
    offer_crystals(mind, unit, menu)
    offer_mines(mind, unit, menu)
    offer_enemies(mind, unit, menu)
    if kind in (FACTORY, SCOUT):
        offer_frontier(mind, unit, menu)
    if kind in (FACTORY, MINER):
        offer_nodes(mind, unit, menu)
    if kind == FACTORY:
        offer_convoy(mind, unit, menu)
        offer_harvest(mind, menu)
    else:
        offer_way_home(mind, unit, menu)
        menu.offered &= ~(1 << WALK)  # with no jump, it is the same as ADVANCE
    menu.routed = menu.offered


@inline
def _is_stale(mind: Mind, unit: Unit, menu: Menu) -> bool:
    """The factory searches again only when it has moved, or when enough has changed around it."""
    patience = 1 if is_enemy_visible(mind) else 3 if menu.version != mind.version else 10
    has_moved = menu.flood.column != unit.robot.column or menu.flood.row != unit.robot.row
    return has_moved or mind.now.step - menu.step >= patience


@inline
def _offer_here(menu: Menu, option: int, order: int, column: int, row: int, energy: int) -> None:
    goal = menu.goals[option]
    goal.column, goal.row, goal.ticks, goal.turns, goal.order, goal.energy = column, row, 0, 0, order, energy
    menu.offered |= 1 << option


@inline
def _side_score(mind: Mind, kind: int, direction: int, column: int, row: int) -> float:
    """A worker must start ahead or abreast. Any other robot is safest far from the enemy and the scroll."""
    if kind == WORKER:
        return NO_SIDE if direction == SOUTH else 2.0 * (direction == NORTH) + has(mind.rows[row].open_north, column)
    score = min(life_of(mind, row), 20) + 0.1 * row
    return score + 3.0 * distance(mind.enemy.factory.robot, column, row) if is_enemy_visible(mind) else score


@helper
def _offer_builds(mind: Mind, unit: Unit, menu: Menu) -> None:
    factory = unit.robot
    for direction in range(4):
        column, row = neighbour(factory.column, factory.row, direction)
        if not is_open(mind, factory.column, factory.row, direction) or has(mind.rows[row].friends, column):
            continue
        if is_enemy_visible(mind) and distance(mind.enemy.factory.robot, column, row) == 0:
            continue
        for kind in range(SCOUT, MINER + 1):
            option, score = BUILD_SCOUT + kind - SCOUT, _side_score(mind, kind, direction, column, row)
            best = menu.goals[option].score if offers(menu, option) else NO_SIDE
            if score > best and can_afford(mind, mind.rules.cost[kind]):
                _offer_here(menu, option, spawn_order(kind, direction), column, row, mind.rules.cost[kind])
                menu.goals[option].score = score


@inline
def _side_facing(mind: Mind, unit: Unit, column: int, row: int) -> int:
    """The direction of a cell next door with no wall between, or -1."""
    if distance(unit.robot, column, row) == 1:
        for direction in range(4):
            if neighbour(unit.robot.column, unit.robot.row, direction) == (column, row):
                return direction if is_open(mind, unit.robot.column, unit.robot.row, direction) else -1
    return -1


@helper
def _offer_refuel(mind: Mind, unit: Unit, menu: Menu) -> None:
    """To the emptiest worker or miner next door, if it has room enough to be worth a turn."""
    for index in range(1, mind.count):
        friend = mind.units[index].robot
        side, capacity = _side_facing(mind, unit, friend.column, friend.row), mind.rules.capacity[friend.kind]
        room, is_leaving = (
            capacity - friend.energy,
            friend.kind == MINER and has(mind.rows[friend.row].nodes, friend.column),
        )
        least = menu.goals[GIVE].energy if offers(menu, GIVE) else capacity // 4
        if side >= 0 and friend.kind != SCOUT and room > least and not is_leaving and can_top_up(mind, friend):
            _offer_here(menu, GIVE, TRANSFER + side, friend.column, friend.row, room)


@helper
def _offer_unload(mind: Mind, unit: Unit, menu: Menu) -> None:
    """It leaves the robot with no energy to move, so never on the cell that the factory is about to use."""
    robot, factory = unit.robot, factory_of(mind)
    side = _side_facing(mind, unit, factory.column, factory.row)
    if side >= 0 and distance(robot, mind.claimed_column, mind.claimed_row) > 0:
        _offer_here(menu, GIVE, TRANSFER + side, factory.column, factory.row, spendable(mind, robot))


@kernel
def offer(mind: Mind, index: int) -> bool:
    """Fills a robot's menu, and returns whether it has a choice to make.

    The factory chooses every turn. The others keep to their choice until it is done, old, or threatened.
    """
    unit, menu = mind.units[index], menu_of(mind, index)
    robot = unit.robot
    if spendable(mind, robot) <= 0:
        return False
    if unit.option == PLOUGH and mind.units[0].option in (FOLLOW, GIVE):  # the factory is counting on it
        return False
    is_threatened = nearest_threat(mind, robot)[1] <= ALARM_DISTANCE
    if index and mind.now.step < unit.rethink_step and not (is_threatened and can_move(mind, robot)):
        return False
    if index or _is_stale(mind, unit, menu):
        _offer_routes(mind, unit, menu)
    menu.offered = menu.routed | is_threatened << EVADE | is_threatened << DODGE
    if index == 0:
        _offer_refuel(mind, unit, menu)
        offer_ways_north(mind, menu)
        if turns_to_wait(robot.build_cooldown) == 0:
            _offer_builds(mind, unit, menu)
    else:
        _offer_unload(mind, unit, menu)
        offer_delivery(menu)
        menu.offered |= (robot.kind == WORKER) << PLOUGH
    return True
