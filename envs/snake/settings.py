"""Snake's `[task]` table, and the board that a command asks for."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from envs.players import Evolved
from envs.settings import AnyCase, Table
from envs.snake.rules import MAX_SIDE, MIN_SIDE, Board
from envs.snake.sensors import VERSION
from genomes.errors import InputError, unknown

MODES = ("classic", "simple")

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Moves = Annotated[PositiveInt, Field(le=10**12)]


class Settings(Table):
    name: str = "snake"
    mode: Annotated[Literal["classic", "simple"], AnyCase] = "classic"
    rows: Side = 10
    columns: Side = 10
    sensors: Annotated[Literal["article", "rays", "moves"], AnyCase] = "article"
    max_moves: Moves | None = None
    slow_moves: Moves | None = None
    slow_score: Annotated[NonNegativeInt, Field(le=MAX_SIDE**2)] = 10
    miss_penalty: Annotated[float, Field(ge=0, le=1e9)] = 0

    @property
    def board(self) -> Board:
        return Board(self.rows, self.columns, self.mode == "classic")

    @property
    def interface(self) -> dict[str, str | int]:
        return {"sensors": self.sensors, "version": VERSION}

    def unused(self) -> dict[str, str]:
        return {} if self.slow_score else {"slow_moves": "task.slow_score is 0"}


def board_for(players: Sequence[Evolved], mode: str | None = None, size: int | str | None = None) -> Board:
    """The board asked for; where the user is silent, the one on which the players trained."""
    trained = [Settings.parse(player.settings).board for player in players] or [Board()]
    sizes, growths = {(board.rows, board.columns) for board in trained}, {board.grows for board in trained}
    if size is not None:
        if not (match := re.fullmatch(r"(\d{1,9})(?:x(\d{1,9}))?", str(size).strip().lower())):
            raise InputError(f"A size is N or ROWSxCOLUMNS, such as 10 or 8x12; got {size!r}.")
        sizes = {(int(match[1]), int(match[2] or match[1]))}
    if mode is not None:
        if mode.lower() not in MODES:
            raise unknown("mode", mode, MODES)
        growths = {mode.lower() == "classic"}
    if len(sizes) > 1 or len(growths) > 1:
        option = "--size" if len(sizes) > 1 else "--mode"
        raise InputError(f"These players trained under different conditions. Choose one with {option}.")
    board = Board(*sizes.pop(), growths.pop())
    board.check()
    return board
