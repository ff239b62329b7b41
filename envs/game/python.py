"""Plays a game's class as Python: to be drawn or debugged, and to find the line at which compiled code went wrong."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from envs.code.faults import placed, quote
from envs.game.schema import Schema
from envs.players import Bot, Evolved, Player
from genomes import InputError
from genomes.policy import Policy

if TYPE_CHECKING:
    from envs.drawing.sketch import Sketch

Act = Callable[[np.ndarray], np.ndarray]


def actor(player: Player) -> Act | str:
    """A network as a function, or a bot's name."""
    if isinstance(player, Bot):
        return player.name.lower()
    assert isinstance(player, Evolved)
    return Policy(player.networks["policy"], player.genome)


class Episode:
    """One game, a step at a time."""

    def __init__(self, schema: Schema, seed: int) -> None:
        self.schema, self.seed, self.moves = schema, seed, 0
        self.game = schema.new_game(seed)
        self.game.reset()

    @property
    def turn(self) -> int:
        turn = self.game.turn if self.schema.seats == 2 else 0
        if turn not in (0, 1):
            raise InputError(f"self.turn must be 0 or 1; it is {turn}.\n{self._place_of('step')}")
        return turn

    @property
    def is_over(self) -> bool:
        if self.game.done or self.moves < self.schema.last_step:
            return self.game.done
        if self.schema.options.max_steps is None:
            raise self.schema.endless(self.seed)
        return True

    def observe(self) -> np.ndarray:
        inputs = np.full(self.schema.inputs, np.nan)
        self.game.observe(inputs)
        if not np.isfinite(inputs).all():
            index = np.isfinite(inputs).argmin()
            fault = "left unset, or is a NaN" if np.isnan(inputs[index]) else "an infinity"
            raise InputError(f"inputs[{index}] is {fault}. Set each one, every time.\n{self._place_of('observe')}")
        return inputs

    def step(self, outputs: np.ndarray) -> None:
        if not np.isfinite(outputs).all():
            raise InputError("An output is a NaN or an infinity: a bot wrote it, or the inputs are too large.")
        self.game.step(outputs)
        self.moves += 1

    def move(self, mover: Act | str) -> None:
        if isinstance(mover, str):
            outputs = np.zeros(self.schema.outputs)
            getattr(self.game, self.schema.bots[mover])(outputs)
        else:
            outputs = mover(self.observe())
        self.step(outputs)

    def played_by(self, movers: Sequence[Act | str]) -> Iterator[None]:
        """Yields after each step. `movers` are by seat."""
        while not self.is_over:
            self.move(movers[self.turn])
            yield

    def figures(self) -> list[float]:
        """The same as the runner gives, once the game is over."""
        self.turn  # noqa: B018 (it checks the last one)
        for name, field in self.schema.fields.items():
            if field.shape and field.kind is float and np.isnan(getattr(self.game, name)).any():
                raise InputError(f"self.{name} holds a NaN.")
        return [self.game.score, self.moves, *(getattr(self.game, name) for name in self.schema.metrics)]

    def sketch(self) -> "Sketch":
        from envs.drawing.sketch import Canvas

        canvas, game = Canvas(), copy.copy(self.game)  # what a drawing draws by chance must not change the game
        game.draw(canvas)
        canvas.show(f"score {game.score:,.6g}  |  moves {self.moves}")
        return canvas.frames[-1]

    def _place_of(self, method: str) -> str:
        function = getattr(self.schema.kind, method)
        return quote(function, function.__code__.co_firstlineno)


def play_one(schema: Schema, seed: int, movers: Sequence[Act | str]) -> list[Any]:
    with placed(schema.name, seed):
        episode = Episode(schema, seed)
        for _ in episode.played_by(movers):
            pass
        return episode.figures()
