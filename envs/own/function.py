"""A user's function that plays one game: `play(policy, seed)`, or `play(policy, opponent, seed)`."""

import copy
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np

from envs.drawing.film import Film, Frame, Frames
from envs.fixtures import SOLO, Against, Fixture, Fixtures
from envs.league import League
from envs.metrics import as_metrics, names_of
from envs.own.settings import Settings
from envs.play import Play, refuse_opponent
from envs.players import RANDOM, Bot, Evolved, Player
from genomes import Perceptron
from genomes.errors import InputError, unknown
from genomes.policy import Policy


class RandomPolicy:
    """The opponent that every two-seat function has: its outputs are uniform from -1 to 1."""

    def __init__(self, outputs: int, seed: int) -> None:
        self._outputs, self._rng = outputs, np.random.default_rng([seed, *b"opponent"])

    def act(self, inputs: Any) -> np.ndarray:
        return self._rng.uniform(-1, 1, self._outputs)

    __call__ = act

    def reset(self) -> None:
        """It remembers nothing."""


class FunctionPlay(Play):
    """The function returns a score, or a dict of figures with a "score" among them."""

    has_own_units = True

    def __init__(self, function: Callable[..., Any], settings: Settings) -> None:
        if not (settings.inputs and settings.outputs):
            raise InputError("A task function needs its network's ends. Set task.inputs and task.outputs.")
        self.function, self.arguments = function, settings.arguments
        self.ends: tuple[int, int] = settings.inputs, settings.outputs
        signature = inspect.signature(function)
        self.has_opponent = list(signature.parameters)[2:3] == ["seed"]
        self.can_be_watched = "canvas" in signature.parameters
        try:
            signature.bind(*range(2 + self.has_opponent), **self.arguments)
        except TypeError as error:
            raise InputError(
                f"{settings.name} cannot be called as play(policy, seed, **task.arguments): {error}."
            ) from None
        self.opponents = League({"random": [RANDOM]}) if self.has_opponent else SOLO
        blank = Perceptron(self.ends)
        blank.check()
        first = self._call(Policy(blank, np.zeros(blank.genes)), RANDOM, 0)
        self.metrics = as_metrics(first if isinstance(first, Mapping) else ["score"])
        self._names = names_of(self.metrics)

    def measuring(self, opponent: Player | None) -> Play:
        if not self.has_opponent:
            refuse_opponent(opponent, "a function of (policy, seed)")
            return self
        if isinstance(opponent, Bot) and opponent.name.lower() != RANDOM.name:
            raise unknown("opponent", opponent.name, [RANDOM.name, "a checkpoint"])
        play = copy.copy(self)
        play.opponents = Against(opponent or RANDOM, seats=1)  # the function decides who moves first
        return play

    def play(self, players: Evolved, fixtures: Fixtures) -> np.ndarray:
        games = [(opponent, seed) for seed, _, _, opponent in fixtures.tolist()]
        policies = (Policy(players.networks["policy"], genome) for genome in players.genomes)
        return np.array([[self._figures(policy, *game) for game in games] for policy in policies], np.float64)

    def _call(self, policy: Policy, opponent: Player | None, seed: int, **extras: Any) -> Any:
        policy.reset()
        if not self.has_opponent:
            return self.function(policy, seed, **self.arguments, **extras)
        if isinstance(opponent, Evolved):
            rival: Any = Policy(opponent.networks["policy"], opponent.genome)
        else:
            rival = RandomPolicy(self.ends[1], seed)
        return self.function(policy, rival, seed, **self.arguments, **extras)

    def _figures(self, policy: Policy, opponent: Player | None, seed: int) -> list[Any]:
        result = self._call(policy, opponent, seed)
        figures = result if isinstance(result, Mapping) else {"score": result}
        if not all(isinstance(each, Real | np.bool_) for each in figures.values()):
            raise InputError(
                f"The task returned the wrong shape: it must be one number, or a dict of numbers; got {result!r:.80}."
            )
        if odd := figures.keys() ^ self._names:
            raise InputError(
                f"The task returned {odd.pop()!r} in some games and not in others (seeds 0 and {seed}). "
                "Return every figure from every game, with 0 where nothing happened."
            )
        return [figures[name] for name in self._names]

    def try_out(self, policy: Any, seed: int) -> None:
        self._call(policy, RANDOM, seed)

    def film(self, player: Evolved, fixture: Fixture) -> Film:
        from envs.drawing.sketch import Canvas

        policy, firings = Policy(player.networks["policy"], player.genome), deque[np.ndarray]()
        canvas = Canvas(on_show=lambda: firings.append(policy.neurons))
        if self.can_be_watched:
            self._call(policy, fixture.opponent, int(fixture.seed), canvas=canvas)
        if not canvas.frames:
            raise InputError(
                "This task has no drawing. Give the function a parameter `canvas=None`; where that is not None, "
                "draw on it, and call canvas.show() for each frame."
            )

        def frames() -> Iterator[Frame]:
            for frame in canvas.frames:
                yield frame
                firings.popleft()

        return Frames(frames(), lambda: firings[0])
