"""The official map of a seed: Eller's maze on the left half, mirrored, with crystals and mining nodes."""

from envs.crawl.engine.rules import MAX_ROWS, MAX_SIZE, Rules, has
from envs.crawl.engine.twister import LANES, Twisters, below, chance, seed_all, use_lane
from genomes.jit import Record, array, helper, inline, kernel, lowest_bit

JOIN_CHANCE, PASSAGE_CHANCE = 0.5, 0.4


class MazeRow(Record):
    """A row as it arrives. Its north side is shut until the next row comes."""

    north: int
    east: int
    south: int
    west: int
    crystals: int
    nodes: int
    crystal_energy: list[int] = array(int, MAX_SIZE // 2)  # of the left half


class Maze(Record):
    groups: list[int] = array(int, MAX_SIZE // 2)  # for each column, the columns already connected with it
    twisters: Twisters
    rows: list[MazeRow] = array(MazeRow, MAX_ROWS)


@inline
def _pair(rules: Rules, column: int) -> int:
    return 1 << column | 1 << rules.width - 1 - column


@helper
def _join_neighbours(maze: Maze, rules: Rules, row: MazeRow) -> None:
    half = rules.width // 2
    for column in range(half - 1):
        if not has(maze.groups[column], column + 1) and chance(maze.twisters, JOIN_CHANCE):
            row.east &= ~(1 << column | 1 << rules.width - 2 - column)
            row.west &= ~(2 << column | 1 << rules.width - 1 - column)
            joined = members = maze.groups[column] | maze.groups[column + 1]
            while members:
                maze.groups[lowest_bit(members)] = joined
                members &= members - 1


@helper
def _pick_passages(maze: Maze, group: int) -> int:
    """At least one cell of a group."""
    passages, members, size = 0, group, 0
    while members:
        passages |= (members & -members) * chance(maze.twisters, PASSAGE_CHANCE)
        members &= members - 1
        size += 1
    if passages:
        return passages
    for _ in range(below(maze.twisters, size)):
        group &= group - 1
    return group & -group


@helper
def _open_passages(maze: Maze, rules: Rules, row: MazeRow) -> None:
    half, passages = rules.width // 2, 0
    for column in range(half):
        if lowest_bit(maze.groups[column]) == column:
            passages |= _pick_passages(maze, maze.groups[column])
    for column in range(half):
        maze.groups[column] = maze.groups[column] & passages if has(passages, column) else 1 << column
        row.south &= ~(_pair(rules, column) * has(passages, column))


@helper
def _make_row(maze: Maze, rules: Rules, row: MazeRow) -> None:
    half, twisters = rules.width // 2, maze.twisters
    middle = (rules.width & 1) << half  # an odd width leaves one column outside the maze, with no walls of its own
    row.north = row.east = row.south = rules.whole_row & ~middle
    row.west, row.crystals, row.nodes = rules.whole_row, 0, 0
    _join_neighbours(maze, rules, row)
    _open_passages(maze, rules, row)
    if chance(twisters, rules.door_chance):
        row.east &= ~(1 << half - 1)
        row.west &= ~(1 << half)
    for column in range(half):
        if chance(twisters, rules.crystal_density):
            row.crystals |= _pair(rules, column)
            spread = rules.crystal_most - rules.crystal_least + 1
            row.crystal_energy[column] = rules.crystal_least + below(twisters, spread)
    for column in range(half):
        if chance(twisters, rules.node_density):
            row.nodes |= _pair(rules, column) & ~row.crystals


@kernel
def make_maze(maze: Maze, rules: Rules, seed: int) -> None:
    """Every row of a game. One generator draws the first window; then each scroll has its own."""
    for column in range(rules.width // 2):
        maze.groups[column] = 1 << column
    for generator in range(rules.scrolls + 1):
        if generator % LANES == 0:
            for lane in range(LANES):
                scroll = generator + lane - 1
                maze.twisters.seeds[lane] = seed + (rules.scroll_step[scroll] if 0 <= scroll < rules.scrolls else 0)
            seed_all(maze.twisters)
        use_lane(maze.twisters, generator % LANES)
        for row in range(rules.height + generator - 1 if generator else 0, rules.height + generator):
            _make_row(maze, rules, maze.rows[row])
    maze.rows[0].south = rules.whole_row


@inline
def crystal_energy(maze: Maze, rules: Rules, column: int, row: int) -> int:
    return maze.rows[row].crystal_energy[min(column, rules.width - 1 - column)]
