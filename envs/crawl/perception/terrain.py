"""Memory of the map and of one's own robots."""

from envs.crawl.engine.rules import EAST, FACTORY, MAX_SIZE, NORTH, SOUTH, WEST, Robot, copy_robot, sight
from envs.crawl.engine.view import ViewRow
from envs.crawl.perception.hazards import life_of, spendable
from envs.crawl.players.mind import RESOLVE_TURNS, WAIT, Mind, Terrain, Unit
from genomes.jit import helper, inline

SOON_GONE = 6  # turns; a robot this near the scroll is not counted on for a tiebreak


@inline
def mirrored(board: int, width: int) -> int:
    board = (board >> 1 & 0x55555555555555) | (board & 0x55555555555555) << 1
    board = (board >> 2 & 0x33333333333333) | (board & 0x33333333333333) << 2
    board = (board >> 4 & 0x0F0F0F0F0F0F0F) | (board & 0x0F0F0F0F0F0F0F) << 4
    flipped = 0
    for shift in range(0, MAX_SIZE, 8):
        flipped = flipped << 8 | board >> shift & 0xFF
    return flipped >> MAX_SIZE - width


@inline
def _with_guesses(walls: int, seen: int, edges: int) -> int:
    """Where an edge is unseen, its mirror image stands in for it."""
    return walls | mirrored(walls, edges) & ~seen


@helper
def _chart(mind: Mind, number: int) -> None:
    row, above, width = mind.rows[number], mind.rows[number + 1], mind.rules.width
    row.charted = row.discovered | mirrored(row.discovered, width)
    north = _with_guesses(row.walls[NORTH] | above.walls[SOUTH], row.discovered | above.discovered, width)
    seen = row.discovered | row.discovered >> 1
    edges = mind.rules.whole_row >> 1
    east = _with_guesses((row.walls[EAST] | row.walls[WEST] >> 1) & edges, seen, width - 1)
    east |= 1 << width // 2 - 1 & ~seen  # a door in the mirror axis is rare
    row.open_north, row.open_east = mind.rules.whole_row & ~north, edges & ~east
    mind.version += 1


@inline
def _copy_walls(row: Terrain, seen: ViewRow) -> bool:
    """Returns whether anything differed."""
    differences = row.discovered ^ seen.discovered
    row.discovered = seen.discovered
    for side in range(4):
        differences |= row.walls[side] ^ seen.walls[side]
        row.walls[side] = seen.walls[side]
    return differences != 0


@inline
def remember_walls(mind: Mind) -> None:
    view, changed_above = mind.now, False
    for number in range(view.north, view.south - 1, -1):
        row = mind.rows[number]
        changed = _copy_walls(row, view.rows[number]) or number > mind.north
        if changed or changed_above:
            _chart(mind, number)
        changed_above, row.visible, row.friends, row.reserved = changed, 0, 0, 0
    mind.north = view.north


@inline
def _stand(mind: Mind, robot: Robot) -> None:
    reach = mind.rules.vision[robot.kind]
    for number in range(max(mind.now.south, robot.row - reach), min(mind.now.north, robot.row + reach) + 1):
        mind.rows[number].visible |= sight(mind.rules, robot, number)
    mind.rows[robot.row].friends |= 1 << robot.column
    mind.census[robot.kind] += spendable(mind, robot) > 0
    if robot.kind != FACTORY and life_of(mind, robot.row) > SOON_GONE:
        mind.bank += robot.energy


@inline
def _carry_over(source: Unit, unit: Unit) -> None:
    unit.option, unit.target_column, unit.target_row = source.option, source.target_column, source.target_row
    unit.route, unit.rethink_step, unit.stalled = source.route, source.rethink_step, source.stalled


@inline
def remember_units(mind: Mind) -> None:
    """Both lists are in order of creation, so one pass pairs each robot with its history."""
    view, count, old = mind.now, 0, 0
    mind.bank = mind.census[0] = mind.census[1] = mind.census[2] = mind.census[3] = 0
    for index in range(view.robot_count):
        robot, unit = view.robots[index], mind.units[count]
        if robot.owner != view.player:
            continue
        while old < mind.count and mind.units[old].robot.serial != robot.serial:
            old += 1
        if old < mind.count:
            _carry_over(mind.units[old], unit)
            old += 1
        else:
            unit.option, unit.target_row, unit.route, unit.stalled = mind.planned_job, -1, 0, 0
            unit.rethink_step = 0 if unit.option == WAIT else view.step + RESOLVE_TURNS
        copy_robot(robot, unit.robot)
        unit.intent, unit.order, unit.settled = 0, 0, False
        _stand(mind, robot)
        count += 1
    mind.count = count


@inline
def remember_finds(mind: Mind) -> None:
    """Nodes and crystals are shown only while in sight. A node implies its mirror image."""
    for number in range(mind.now.south, mind.now.north + 1):
        row, seen = mind.rows[number], mind.now.rows[number]
        if not row.visible:
            continue
        row.inspected |= row.visible
        row.swept |= row.visible
        nodes, crystals = row.nodes & ~row.visible | seen.nodes, row.crystals & ~row.visible | seen.crystals
        if nodes != row.nodes or crystals != row.crystals:
            row.nodes, row.crystals = nodes | mirrored(nodes, mind.rules.width) & ~row.inspected, crystals
            mind.version += 1


@helper
def forget_terrain(mind: Mind) -> None:
    mind.north, mind.count, mind.planned_job = -1, 0, WAIT
    for number in range(mind.rules.scrolls + mind.rules.height + 1):
        row = mind.rows[number]
        row.discovered = row.inspected = row.swept = row.nodes = row.crystals = 0
        row.walls[NORTH] = row.walls[EAST] = row.walls[SOUTH] = row.walls[WEST] = 0
