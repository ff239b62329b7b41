"""One-way streets: even rows run left, odd rows right, even columns down, odd columns up.

On a board with even sides a snake that obeys them always has a move. They cut the board into 2x2 blocks:
each cell has one exit that stays in its block, anticlockwise, and one that leaves it.
"""

from envs.snake.rules import DOWN, LEFT, RIGHT, STRIDE, UP, Board, Snake, cell_at, column_of, is_empty, offset, row_of
from genomes.errors import InputError
from genomes.jit import inline, integers, unsigned

CORNERS = (0, 1, STRIDE, STRIDE + 1)  # the cells of a block, from its top left one
INNER_EXITS, OUTER_EXITS = integers([DOWN, LEFT, RIGHT, UP]), integers([LEFT, UP, DOWN, RIGHT])


def require_streets(who: str, board: Board) -> None:
    if board.rows % 2 or board.columns % 2:
        raise InputError(
            f"{who} needs a board with even sides, not {board.rows}x{board.columns}: "
            "on an odd side its one-way streets end in a corner with no exit."
        )


@inline
def along_row(cell: int) -> int:
    return RIGHT if row_of(cell) & 1 else LEFT


@inline
def along_column(cell: int) -> int:
    return UP if column_of(cell) & 1 else DOWN


@inline
def is_street(cell: int, direction: int) -> bool:
    return direction == (along_column(cell) if direction & 1 else along_row(cell))


@inline
def _corner(cell: int) -> int:
    """Its place in `CORNERS`."""
    return unsigned(2 * (row_of(cell) & 1) + (column_of(cell) & 1))


@inline
def inner_exit(cell: int) -> int:
    return int(INNER_EXITS[_corner(cell)])


@inline
def outer_exit(cell: int) -> int:
    return int(OUTER_EXITS[_corner(cell)])


@inline
def block_of(cell: int) -> int:
    """A block goes by its top left cell."""
    return cell_at(row_of(cell) & ~1, column_of(cell) & ~1)


@inline
def is_block_empty(snake: Snake, block: int) -> bool:
    top = is_empty(snake, block) & is_empty(snake, block + 1)
    return top & is_empty(snake, block + STRIDE) & is_empty(snake, block + STRIDE + 1)


@inline
def manhattan(cell: int, other: int) -> int:
    return abs(row_of(cell) - row_of(other)) + abs(column_of(cell) - column_of(other))


@inline
def pinches(snake: Snake, cell: int, direction: int) -> bool:
    """Whether arriving at `cell`, heading in `direction`, parts the empty cells around it."""
    ahead, side = offset(direction), offset((direction + 1) & 3)
    front, left, right = is_empty(snake, cell + ahead), is_empty(snake, cell - side), is_empty(snake, cell + side)
    joined_left = left & front & is_empty(snake, cell + ahead - side)
    joined_right = right & front & is_empty(snake, cell + ahead + side)
    return int(front) + int(left) + int(right) - int(joined_left) - int(joined_right) > 1
