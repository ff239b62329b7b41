"""The hand-written players behind one interface."""

from envs.snake.players.dummy import choose_greedily
from envs.snake.players.search import Search
from envs.snake.players.star import choose_by_star, find_star_path
from envs.snake.players.tree import Plan, choose_by_tree
from envs.snake.rules import Board, Snake, prepare, safe_moves
from genomes.jit import Record, kernel, new

SCRIPTS = ("dummy", "star", "tree")
DUMMY, STAR, TREE = range(len(SCRIPTS))


class Scripted(Record):
    script: int
    search: Search
    plan: Plan


def new_scripted(name: str, board: Board) -> Scripted:
    scripted = new(Scripted)
    scripted.script = SCRIPTS.index(name)
    prepare(scripted.plan.ghost, board)
    return scripted


@kernel
def choose_scripted(snake: Snake, scripted: Scripted) -> int:
    if scripted.script == STAR:
        return choose_by_star(snake, scripted.search)
    if scripted.script == TREE:
        return choose_by_tree(snake, scripted.plan, scripted.search)
    return choose_greedily(snake, safe_moves(snake))


def intended_path(snake: Snake, scripted: Scripted) -> list[int]:
    """The cells that a planner means to walk from here. It chooses the next move."""
    choose_scripted(snake, scripted)
    if scripted.script == TREE:
        return scripted.plan.cells[scripted.plan.walked - 1 : scripted.plan.count]
    if scripted.script == STAR:
        find_star_path(snake, scripted.search)
    return scripted.search.path[: scripted.search.length]
