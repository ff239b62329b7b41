"""The fog of war: from the world to a player's view."""

from envs.crawl.engine.rules import copy_mine, copy_robot, has, sight
from envs.crawl.engine.view import View
from envs.crawl.engine.world import World
from genomes.jit import inline, kernel


@inline
def _look_around(world: World, player: int) -> None:
    """Cells seen beyond the north bound count as discovered when their row arrives."""
    for row in range(world.south, world.north + 1):
        world.rows[row].visible[player] = 0
    for index in range(world.robot_count):
        robot = world.robots[index]
        if robot.owner == player:
            reach = world.rules.vision[robot.kind]
            for row in range(max(world.south, robot.row - reach), robot.row + reach + 1):
                cells = sight(world.rules, robot, row)
                world.rows[row].visible[player] |= cells
                world.rows[row].discovered[player] |= cells


@kernel
def observe(world: World, player: int, view: View) -> None:
    """To be called for both players after every turn: it is also how they discover cells and mines."""
    _look_around(world, player)
    view.player, view.step, view.south, view.north = player, world.step, world.south, world.north
    for number in range(world.south, world.north + 1):
        row, shown = world.rows[number], view.rows[number]
        discovered, visible = row.discovered[player], row.visible[player]
        shown.discovered, shown.crystals, shown.nodes = discovered, row.crystals & visible, row.nodes & visible
        for side in range(4):
            shown.walls[side] = row.walls[side] & discovered
    view.robot_count = view.mine_count = 0
    for index in range(world.robot_count):
        robot = world.robots[index]
        if has(world.rows[robot.row].visible[player], robot.column):
            copy_robot(robot, view.robots[view.robot_count])
            view.robot_count += 1
    for index in range(world.mine_count):
        mine = world.mines[index]
        mine.seen_by |= int(has(world.rows[mine.row].visible[player], mine.column)) << player
        if has(mine.seen_by, player):
            copy_mine(mine, view.mines[view.mine_count])
            view.mine_count += 1
