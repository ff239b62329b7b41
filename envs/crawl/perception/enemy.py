"""Memory of the enemy: its factory, the energy in its other robots, and where to look for it."""

import math

from envs.crawl.engine.rules import FACTORY, MAX_ROBOTS, MINER, Robot, copy_robot, crushes, has
from envs.crawl.perception.hazards import distance, life_of, on_board
from envs.crawl.perception.terrain import SOON_GONE
from envs.crawl.players.mind import LONG_AGO, Mind, Sighting, factory_of
from genomes.jit import helper, inline, lowest_bit

LATTICE = 0x92492492492492  # every third column: looking at these cells on every third row covers the board
NODE_APPEAL, NORTH_APPEAL = 16.0, 2.0  # in cells of distance: an enemy that mines is on a node, and any other far north
PATIENCE_TURNS = 220  # with no clue, after which the enemy may be on either half
NO_THREAT = 99
FADING_TURNS = 70  # in which robots that nobody sees lose two thirds of their worth: spent, or left behind
FORGETTING_TURNS = 100  # and in which the chance fades likewise that they did not


@inline
def is_enemy_visible(mind: Mind) -> bool:
    return mind.enemy.factory.step == mind.now.step


@inline
def _is_visible(mind: Mind, column: int, row: int) -> bool:
    return not on_board(mind, column, row) or has(mind.rows[row].visible, column)


@inline
def _is_gone(mind: Mind, sighting: Sighting) -> bool:
    """Scrolled off, run dry, or missing from every cell that it could have reached since last turn."""
    column, row, age = sighting.robot.column, sighting.robot.row, mind.now.step - sighting.step
    if age == 0:
        return False
    if row < mind.now.south or sighting.robot.energy <= age * mind.rules.upkeep:
        return True
    beside = _is_visible(mind, column - 1, row) and _is_visible(mind, column + 1, row)
    return age == 1 and beside and _is_visible(mind, column, row - 1) and _is_visible(mind, column, row + 1)


@inline
def _suspected(mind: Mind, born: int) -> float:
    """The energy that an unseen robot of that age is taken to hold."""
    return 0.9 * mind.rules.capacity[MINER] * math.exp((born - mind.now.step) / FADING_TURNS)


@inline
def _count_builds(mind: Mind) -> None:
    """Both sides' robots are numbered in one series, so a gap in the ids in sight is robots that the enemy built."""
    view, enemy = mind.now, mind.enemy
    enemy.forgotten += enemy.unseen / FADING_TURNS - enemy.forgotten / FORGETTING_TURNS
    enemy.unseen *= 1 - 1 / FADING_TURNS
    mind.show *= 1 - 1 / (FADING_TURNS + FORGETTING_TURNS)
    newest = view.robots[view.robot_count - 1]
    if newest.serial >= enemy.serials:
        own_builds = 0
        for index in range(mind.count):
            own_builds += mind.units[index].robot.serial >= enemy.serials
        builds = newest.serial + 1 - enemy.serials - own_builds
        mind.show += own_builds
        enemy.unseen += builds * _suspected(mind, (enemy.counted_step + newest.born) // 2)
        enemy.serials, enemy.counted_step = newest.serial + 1, newest.born


@helper
def _note(mind: Mind, robot: Robot) -> None:
    enemy, index = mind.enemy, 0
    while index < enemy.count and enemy.units[index].robot.serial != robot.serial:
        index += 1
    if index == MAX_ROBOTS:  # more memories than the board has cells: some are stale, and the oldest goes
        index = 0
        for other in range(MAX_ROBOTS):
            index = other if enemy.units[other].step < enemy.units[index].step else index
    sighting = enemy.factory if robot.kind == FACTORY else enemy.units[index]
    copy_robot(robot, sighting.robot)
    sighting.step = mind.now.step
    if robot.kind != FACTORY and index == enemy.count:
        enemy.count += 1
        enemy.unseen = max(0.0, enemy.unseen - _suspected(mind, robot.born))
        enemy.forgotten = max(0.0, enemy.forgotten - max(0.0, robot.energy - _suspected(mind, robot.born)))


@inline
def _weigh_bank(mind: Mind) -> None:
    enemy = mind.enemy
    enemy.bank = 0
    for index in range(enemy.count - 1, -1, -1):
        sighting = enemy.units[index]
        if _is_gone(mind, sighting):
            if sighting.robot.row < mind.now.south:  # unless it has walked north since
                enemy.unseen += 0.5 * sighting.robot.energy * math.exp((sighting.step - mind.now.step) / FADING_TURNS)
                enemy.forgotten += 0.5 * sighting.robot.energy
            enemy.count -= 1
            copy_robot(enemy.units[enemy.count].robot, sighting.robot)
            sighting.step = enemy.units[enemy.count].step
        elif life_of(mind, sighting.robot.row) > SOON_GONE:
            enemy.bank += sighting.robot.energy - (mind.now.step - sighting.step) * mind.rules.upkeep


@helper
def _begin_sweep(mind: Mind) -> None:
    for row in range(mind.now.south, mind.now.north + 1):
        mind.rows[row].swept = mind.rows[row].visible


@helper
def _guess_again(mind: Mind) -> bool:
    """Moves the guess to the likeliest unswept cell on the half where the enemy was last."""
    enemy, left = mind.enemy, (1 << mind.rules.width // 2) - 1
    half = left if has(left, enemy.guess_column) else mind.rules.whole_row & ~left
    if mind.now.step - enemy.clue_step > PATIENCE_TURNS:
        half = mind.rules.whole_row
    last_column, last_row, best = enemy.guess_column, enemy.guess_row, -1e9
    for row in range(mind.now.south + 3, mind.now.north + 1):
        terrain = mind.rows[row]
        suspects = (terrain.nodes | (LATTICE if row % 3 == 0 else 0)) & half & ~terrain.swept
        while suspects:
            column = lowest_bit(suspects)
            suspects &= suspects - 1
            score = (
                NODE_APPEAL * has(terrain.nodes, column)
                + NORTH_APPEAL * row
                - 0.5 * distance(factory_of(mind), column, row)
            )
            score -= abs(column - last_column) + abs(row - last_row)
            if score > best:
                best, enemy.guess_column, enemy.guess_row = score, column, row
    return best > -1e9


@inline
def _track(mind: Mind) -> None:
    view, enemy = mind.now, mind.enemy
    if is_enemy_visible(mind):
        enemy.guess_column, enemy.guess_row = enemy.factory.robot.column, enemy.factory.robot.row
        enemy.clue_step = view.step
        _begin_sweep(mind)
        return
    for index in range(view.mine_count):
        mine = view.mines[index]  # a discovered mine is shown as it is now, so one being emptied betrays its owner
        if (
            mine.owner != view.player
            and mine.energy <= mind.rules.mine_rate
            and not _is_visible(mind, mine.column, mine.row)
        ):
            enemy.guess_column, enemy.guess_row, enemy.clue_step = mine.column, mine.row, view.step
            return
    is_spent = enemy.guess_row < view.south + 2 or _is_visible(mind, enemy.guess_column, enemy.guess_row)
    if is_spent and not _guess_again(mind):
        _begin_sweep(mind)


@inline
def remember_enemy(mind: Mind) -> None:
    view, enemy = mind.now, mind.enemy
    if enemy.guess_row < 0:  # both sides start alike, so it is probably where we are, mirrored
        enemy.guess_column = mind.rules.width - 1 - factory_of(mind).column
        enemy.guess_row = min(factory_of(mind).row + 4, view.north)
    _count_builds(mind)
    for index in range(view.robot_count):
        if view.robots[index].owner != view.player:
            _note(mind, view.robots[index])
    _weigh_bank(mind)
    _track(mind)


@inline
def forget_enemy(mind: Mind) -> None:
    enemy = mind.enemy
    enemy.count = enemy.clue_step = enemy.factory.robot.energy = 0
    enemy.guess_row, enemy.factory.step = -1, LONG_AGO
    enemy.unseen = enemy.forgotten = mind.show = 0.0
    enemy.serials, enemy.counted_step = 2, 0  # the factories have the first two numbers


@inline
def spent_unseen(mind: Mind) -> int:
    """How much less the enemy factory held, when it was last seen, than if it had done nothing."""
    sighting = mind.enemy.factory
    return mind.rules.factory_energy - mind.rules.upkeep * sighting.step - sighting.robot.energy


@inline
def hidden_bank(mind: Mind) -> float:
    """What the enemy's bank may hold beyond `enemy.bank`: robots unseen or uncounted, or energy that it has spent."""
    rules, enemy = mind.rules, mind.enemy
    uncounted = min(mind.now.step - enemy.counted_step, 50) / 100 * rules.cost[MINER]
    return max(enemy.unseen + uncounted, spent_unseen(mind) - enemy.bank if enemy.factory.step != LONG_AGO else 0)


@inline
def safe_lead(mind: Mind) -> float:
    return mind.bank - mind.enemy.bank - hidden_bank(mind)


@inline
def largest_bank(mind: Mind) -> float:
    """The enemy's, if the robots that have been lost track of are all still there."""
    return mind.enemy.bank + hidden_bank(mind) + mind.enemy.forgotten


@helper
def nearest_threat(mind: Mind, robot: Robot) -> tuple[int, int]:
    """The nearest enemy in sight that would destroy this robot: its index in the view, and its distance."""
    threat, nearest = 0, NO_THREAT
    for index in range(mind.now.robot_count):
        other = mind.now.robots[index]
        if other.owner != robot.owner and crushes(other.kind, robot.kind):
            apart = distance(robot, other.column, other.row)
            if apart < nearest:
                threat, nearest = index, apart
    return threat, nearest
