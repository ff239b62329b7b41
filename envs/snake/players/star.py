"""The article's planner: A* along the streets to the food, or else to the tail, keeping empty regions open."""

from envs.snake.players.search import CLOSED, Search, find_path
from envs.snake.rules import Snake, direction_of, is_empty, is_safe, offset, segment
from envs.snake.streets import along_column, along_row
from genomes.jit import helper, inline, kernel


@inline
def _toll_to_food(snake: Snake, cell: int, direction: int, move: int) -> int:
    return 1 if is_empty(snake, cell + offset(direction)) else CLOSED


@inline
def _toll_to_tail(snake: Snake, cell: int, direction: int, move: int) -> int:
    return 1 if is_safe(snake, cell + offset(direction)) else CLOSED


@kernel
def find_star_path(snake: Snake, search: Search) -> bool:
    tail = segment(snake, snake.length - 1)
    return find_path(snake, search, snake.food, _toll_to_food, 1) or find_path(snake, search, tail, _toll_to_tail, 1)


@helper
def _region_size(snake: Snake, search: Search, start: int, new_head: int, limit: int) -> int:
    search.searches += 1
    search.reached[start] = search.reached[new_head] = search.searches
    search.heap[0], visited, size = start, 0, 1
    while visited < size < limit:
        for direction in range(4):
            cell = search.heap[visited] + offset(direction)
            if is_empty(snake, cell) and search.reached[cell] != search.searches:
                search.reached[cell], search.heap[size] = search.searches, cell
                size += 1
        visited += 1
    return min(size, limit)


@helper
def _smallest_region(snake: Snake, search: Search, new_head: int) -> int:
    smallest = snake.rows + snake.columns
    for direction in range(4):
        if is_empty(snake, new_head + offset(direction)):
            smallest = _region_size(snake, search, new_head + offset(direction), new_head, smallest)
    return smallest


@helper
def choose_by_star(snake: Snake, search: Search) -> int:
    across, down = along_row(snake.head), along_column(snake.head)
    beside, below = snake.head + offset(across), snake.head + offset(down)
    if not (is_safe(snake, beside) and is_safe(snake, below)):
        return across if is_safe(snake, beside) else down
    if 4 * snake.length > snake.rows * snake.columns and is_empty(snake, beside) and is_empty(snake, below):
        advantage = _smallest_region(snake, search, beside) - _smallest_region(snake, search, below)
        if advantage:
            return across if advantage > 0 else down
    return direction_of(search.path[0] - snake.head) if find_star_path(snake, search) else across
