"""What explains a loss, measured from the game itself, so that it works for anyone's agent."""

import inspect

from envs.crawl.engine.rules import (
    DIRECTION,
    EAST,
    FACTORY,
    IDLE,
    JUMP,
    MAX_ROBOTS,
    MOVE,
    NORTH,
    REMOVE_WALL,
    SCOUT,
    TRANSFER,
    VERB,
    WEST,
    WORKER,
    Robot,
    has,
    spawned_kind,
)
from envs.crawl.engine.world import ALIVE, CRUSHED_BY_FRIEND, World
from envs.crawl.perception.hazards import danger_gap
from genomes.jit import Record, array, inline, kernel

NOT_YET = -1  # a step that never came; reports leave such games out of the mean


class Tally(Record):
    """One player's game. docs/crawl.md explains each figure."""

    least_factory_margin: int
    factory_death_step: int
    idle_while_route_existed: int
    builds_while_route_existed: int
    cooldown_turns_on_route: int
    longest_side_step_streak: int
    jumps: int
    jumps_out_of_danger: int
    turns_in_danger_without_jump: int
    builds: int
    first_worker_step: int
    least_margin_at_scout_build: int
    scout_turns_nearly_full: int
    scout_transfers: int
    worker_turns_short_of_a_wall: int
    walls_removed: int
    failed_wall_removals: int
    refuels: int
    walls_removed_after_refuel: int
    transfers: int
    crystal_energy_overflow: int
    actions_turned_to_idle: int
    lost_to_friends: int
    lost_to_friends_by_accident: int


FIGURES = tuple(inspect.get_annotations(Tally))


class Observer(Record):
    """What must be carried from before a turn to after it."""

    player: int
    side_steps: int
    has_route: bool
    is_ready: bool
    in_danger: bool
    was_refuelled: bool
    asked: list[int] = array(int, MAX_ROBOTS + 2)


@inline
def _has_route(world: World, factory: Robot) -> bool:
    """Whether its corridor opens to the north."""
    walls, column = world.rows[factory.row].walls, factory.column
    while column > 0 and not has(walls[WEST], column):
        column -= 1
    while has(walls[NORTH], column) and not has(walls[EAST], column):
        column += 1
    return factory.row < world.north and not has(walls[NORTH], column)


@kernel
def open_tally(observer: Observer, tally: Tally, player: int) -> None:
    """`tally` must be all zeros."""
    observer.player, observer.side_steps, observer.was_refuelled = player, 0, False
    tally.factory_death_step = tally.first_worker_step = tally.least_margin_at_scout_build = NOT_YET
    tally.least_factory_margin = MAX_ROBOTS


@kernel
def before_turn(world: World, observer: Observer, tally: Tally) -> None:
    rules, factory = world.rules, world.robots[observer.player]
    margin = factory.row - world.south
    observer.has_route, observer.is_ready = _has_route(world, factory), factory.move_cooldown <= 1
    observer.in_danger = margin <= danger_gap(rules, world.step)
    tally.least_factory_margin = min(tally.least_factory_margin, margin)
    tally.turns_in_danger_without_jump += observer.in_danger and factory.jump_cooldown > 1
    for index in range(world.robot_count):
        robot = world.robots[index]
        observer.asked[index] = robot.order
        if robot.owner == observer.player:
            tally.scout_turns_nearly_full += robot.kind == SCOUT and robot.energy >= 0.9 * rules.capacity[SCOUT]
            tally.worker_turns_short_of_a_wall += robot.kind == WORKER and robot.energy <= rules.wall_remove_cost
    observer.asked[world.robot_count] = observer.asked[world.robot_count + 1] = IDLE  # robots built this turn


@inline
def _after_factory(world: World, observer: Observer, tally: Tally, factory: Robot) -> None:
    verb, built, margin = factory.order & VERB, spawned_kind(factory.order), factory.row - world.south
    could_advance = observer.has_route and observer.is_ready
    tally.idle_while_route_existed += could_advance and verb == IDLE
    tally.builds_while_route_existed += could_advance and built > 0
    tally.cooldown_turns_on_route += observer.has_route and not observer.is_ready
    tally.builds += built > 0
    tally.jumps += verb == JUMP
    tally.jumps_out_of_danger += verb == JUMP and not observer.in_danger
    if verb in (MOVE, JUMP):
        observer.side_steps = observer.side_steps + 1 if factory.order & DIRECTION in (EAST, WEST) else 0
        tally.longest_side_step_streak = max(tally.longest_side_step_streak, observer.side_steps)
    if verb == TRANSFER:
        tally.refuels += 1
        observer.was_refuelled = True
    if built == WORKER and tally.first_worker_step == NOT_YET:
        tally.first_worker_step = world.step
    if built == SCOUT and not 0 <= tally.least_margin_at_scout_build <= margin:
        tally.least_margin_at_scout_build = max(0, margin)
    if factory.fate != ALIVE:
        tally.factory_death_step = world.step


@kernel
def after_turn(world: World, observer: Observer, tally: Tally) -> None:
    """Between `resolve` and `bury`."""
    tally.crystal_energy_overflow = world.spilled[observer.player]
    for index in range(world.robot_count):
        robot = world.robots[index]
        if robot.owner != observer.player:
            continue
        verb, is_void = robot.order & VERB, robot.order != observer.asked[index]
        tally.actions_turned_to_idle += is_void
        tally.failed_wall_removals += is_void and observer.asked[index] & VERB == REMOVE_WALL
        tally.transfers += verb == TRANSFER
        tally.scout_transfers += verb == TRANSFER and robot.kind == SCOUT
        tally.lost_to_friends += robot.fate == CRUSHED_BY_FRIEND
        if verb == REMOVE_WALL:
            tally.walls_removed += 1
            tally.walls_removed_after_refuel += observer.was_refuelled
            observer.was_refuelled = False
        if robot.kind == FACTORY:
            _after_factory(world, observer, tally, robot)


@kernel
def close_tally(tally: Tally, vetoes: int, sacrifices: int) -> None:
    """Adds what only a player of ours can say: what its shield stopped, and whom it crushed on purpose."""
    tally.actions_turned_to_idle += vetoes
    tally.lost_to_friends_by_accident = max(0, tally.lost_to_friends - sacrifices)
