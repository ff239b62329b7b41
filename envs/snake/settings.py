"""Snake's `[task]` table, and the board that a command asks for."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from envs.players import Evolved
from envs.settings import AnyCase, Table, lowered
from envs.snake.rules import MAX_SIDE, MIN_SIDE, Board
from envs.snake.sensors import SHAPES, VERSION
from genomes.errors import InputError, unknown

MODES = ("classic", "simple")
MOST_INPUTS = 30_000
OF_A_BOARD = {"mode", "rows", "columns"}

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Moves = Annotated[PositiveInt, Field(le=10**12)]
Penalty = Annotated[float, Field(ge=0, le=1e9)]


class Settings(Table):
    name: str = "snake"
    mode: Annotated[Literal["classic", "simple"], AnyCase] = "classic"
    rows: Side = 10
    columns: Side = 10
    sensors: str = "article"
    inputs: Annotated[PositiveInt, Field(le=MOST_INPUTS)] | None = None
    outputs: Literal[3, 4] | None = None
    fitness: str | None = None
    max_moves: Moves | None = None
    slow_moves: Moves | None = None
    slow_score: Annotated[NonNegativeInt, Field(le=MAX_SIDE**2)] = 10
    hunger: Moves | None = None
    miss_penalty: Penalty = 0
    loss_penalty: Penalty = 0

    @field_validator("sensors")
    @classmethod
    def _are_known(cls, name: str) -> str:
        if ":" not in name and lowered(name) not in SHAPES:
            raise unknown("sensors", name, [*SHAPES, "module:function"])
        return name if ":" in name else lowered(name)

    @property
    def has_own_sensors(self) -> bool:
        return ":" in self.sensors

    @property
    def ends(self) -> tuple[int, int]:
        """The network's inputs and outputs."""
        if not self.has_own_sensors:
            return SHAPES[self.sensors]
        if self.inputs is None:
            raise InputError(f"Say how many inputs {self.sensors} sets, as in task.inputs = 12.")
        return self.inputs, self.outputs or 4

    @property
    def board(self) -> Board:
        return Board(self.rows, self.columns, self.mode == "classic")

    @property
    def interface(self) -> dict[str, str | int]:
        return {"sensors": "own" if self.has_own_sensors else self.sensors, "version": VERSION}

    def unused(self) -> dict[str, str]:
        reasons = {} if self.slow_score else {"slow_moves": "task.slow_score is 0"}
        if not self.has_own_sensors:
            reasons |= dict.fromkeys(("inputs", "outputs"), f"the {self.sensors} sensors decide it")
        if self.fitness:
            reasons |= dict.fromkeys(("miss_penalty", "loss_penalty"), "task.fitness ranks the genomes")
        return reasons


def board_for(players: Sequence[Evolved], mode: str | None = None, size: int | str | None = None) -> Board:
    """The board asked for; where the user is silent, the one on which the players trained."""
    tables = [Settings.parse({name: each.settings[name] for name in OF_A_BOARD & {*each.settings}}) for each in players]
    trained = [table.board for table in tables] or [Board()]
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
