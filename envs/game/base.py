"""The class from which a user's game inherits."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

from envs.game.schema import Schema
from genomes.errors import InputError, needs_extra
from genomes.jit import kernel
from genomes.noise import random_share

if TYPE_CHECKING:
    from gymnasium import Env

Method = TypeVar("Method", bound=Callable[..., Any])


def bot(method: Method) -> Method:
    """Marks a game's method of `(self, outputs)` as a hand-written player, which goes by the method's name.

    It fills `outputs`, which start at zero, as a network would for the seat whose turn it is.
    """
    vars(method)["bot_name"] = method.__name__
    return method


@kernel
def _share(seed: int, draws: int) -> float:
    return random_share(seed, draws)


class Game:
    """Subclass it with fields, `reset`, `observe`, `step` and, to be watched, `draw`. It is compiled for you.

    A field is declared as a `float`, an `int`, a `bool`, an `evo.array(int, 3, 3)` or an `evo.Metric`, which is a
    float that is charted and reported. One with a default is a setting; any other is zero when a game starts.

    Attributes:
        inputs: How many numbers the network sees.
        outputs: How many it answers with.
        max_steps: Ends a game that is not done by then. Without it, 100,000 steps are an error.
        seats: 1, or 2 for a game with an opponent.
        compiled: False runs the same code as Python, for a debugger or for code that cannot be compiled.
        rank_by: The metric that ranks genomes; or several, each with 1 for more or -1 for less, as in
            `{"score": 1, "moves": -1}`, where a later one breaks ties.
        choose_by: The same, for choosing the champion.
        input_names: Optional, for `evo draw`; `output_names` likewise.
        score: More is better. With two seats it is seat 0's lead: above 0 it has won.
        done: Set it to end the game.
        turn: With two seats, whose network observes and steps next: 0 or 1. The game sets it.
    """

    inputs: ClassVar[int]
    outputs: ClassVar[int]
    max_steps: ClassVar[int | None] = None
    seats: ClassVar[int] = 1
    compiled: ClassVar[bool] = True
    rank_by: ClassVar[str | Mapping[str, float]] = "score"
    choose_by: ClassVar[str | Mapping[str, float]] = "score"
    input_names: ClassVar[Sequence[str]] = ()
    output_names: ClassVar[Sequence[str]] = ()

    score: float
    done: bool
    turn: int
    _seed: int
    _draws: int

    def __init__(self, *, seed: int = 0, **settings: Any) -> None:
        """A game as it stands before `reset`, to be played by hand or given to `evo.train` with these settings."""
        Schema(type(self), settings).fill(self, seed)

    def reset(self) -> None:
        """Starts a game."""

    def observe(self, inputs: np.ndarray) -> None:
        """Sets every one of the network's inputs."""
        raise NotImplementedError

    def step(self, outputs: np.ndarray) -> None:
        """Makes one move from the network's outputs."""
        raise NotImplementedError

    def random(self, low: float = 0.0, high: float = 1.0) -> float:
        """Uniform from `low` up to `high`, from the game's seed. Use no other source of chance."""
        self._draws += 1
        return low + (high - low) * _share(self._seed, self._draws)

    @classmethod
    def environment(cls, *, opponent: str = "random", render_mode: str | None = None, **settings: Any) -> "Env":
        """The game as a Gymnasium environment, with these settings. With two seats, `opponent` names a bot."""
        with needs_extra("gym", "A Gymnasium environment"):
            from envs.game.environment import GameEnvironment
        return GameEnvironment(Schema(cls, settings), opponent, render_mode)

    def _play_at_random(self, outputs: np.ndarray) -> None:
        for index in range(len(outputs)):
            outputs[index] = self.random(-1.0, 1.0)

    vars(_play_at_random)["bot_name"] = "random"

    def __setattr__(self, name: str, value: Any) -> None:
        """Keeps each field what it was declared, as compiled code does."""
        state = vars(self)
        field = state["_schema"].fields.get(name) if "_schema" in state else None
        if field is None:
            object.__setattr__(self, name, value)
        elif field.shape:
            state[name][...] = value
        elif field.kind is int and isinstance(value, float | np.floating):
            raise InputError(field.truncation)
        elif field.kind is float and math.isnan(value):
            raise InputError(f"self.{name} became a NaN.")
        else:
            state[name] = field.kind(value)
