"""The Play contract: one class for each game, from which training, `eval`, `compare`, `watch` and `export` come."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from envs.code import Code
from envs.drawing.film import Film
from envs.fixtures import SOLO, Fixture, Fixtures, Schedule
from envs.metrics import SCORE, Metric
from envs.players import AgentFile, Bot, Evolved, Player, StandIn
from envs.settings import LEAGUE, NetworkSettings, Table
from genomes import InputError
from genomes.network import Networks

Names = tuple[Sequence[str], Sequence[str]]  # of a network's inputs, and of its outputs


class Play:
    """A game under fixed conditions. Threads share it, and processes get copies, so no game may affect the next."""

    Settings: ClassVar[type[Table]]
    """The `[task]` table."""

    networks: Networks
    """The shape of the genomes that start to train here. `play` goes by the networks of its players."""

    has_own_networks = False
    """Whether the game decides all of that shape, so that `[network]` does not apply."""

    ends: tuple[int, int] | None = None
    """Its one network's inputs and outputs, where the user's code decides them."""

    precision = 64
    """Of its networks' arithmetic, where the user is silent."""

    interface: Mapping[str, Any] = {}
    """Plain data that says what the networks' inputs and outputs mean. A checkpoint records it."""

    metrics: tuple[Metric, ...] = (SCORE,)

    objectives: Mapping[str, float] = {"score": 1.0}
    """The metrics that rank genomes: 1 for more, -1 for less. A later one only breaks ties.

    Those of `for_testing()` choose the champion.
    """

    conditions: Mapping[str, str] = {}
    """What a report says that the players were measured under."""

    opponents: Schedule = SOLO
    """Who is met: a league in training, and one opponent from both seats in measuring."""

    opponent_names: Sequence[str] = (LEAGUE,)
    """`task.opponents`, in a game that takes it. Training finds those players, and sets them in the league."""

    usual_games = 100
    """How many games measure a player, where the user is silent."""

    can_be_watched = False

    shares_fixtures = False
    """Whether a fixture is dear to set up, so that a worker had better play it with many genomes."""

    has_own_units = False
    """Whether its inputs may be of any size, and so are scaled. It then has `try_out`."""

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> "Play":
        """The game of a config: its `[task]` and `[network]` tables, and the user's code that they name."""
        raise NotImplementedError

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> "Play":
        """The game in which these players are measured or watched. It refuses any that cannot play it.

        `options` are those that the registry lists for the game. Where the user is silent, they are as trained.
        """
        raise NotImplementedError

    @classmethod
    def agent(cls, player: Player, **options: Any) -> partial[Any]:
        """An agent's class with plain arguments, so that it can be built here or written into a file.

        It imports none of the user's code, unless the agent needs a function of theirs, which is then an argument.
        """
        raise NotImplementedError

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        """Of each network's inputs and outputs, where they have any."""
        return [((), ())] * len(player.networks)

    @classmethod
    def bots_from_range(cls, count: int, rng: np.random.Generator) -> list[Bot]:
        """Opponents whose settings are drawn from all that make sense."""
        raise InputError("--range needs bots with settings to draw from, and this game has none. Use --opponent.")

    def play(self, players: Any, fixtures: Fixtures) -> np.ndarray:
        """Results of shape (players, fixtures, metrics). Each depends on its player and its fixture alone.

        `players` is a `Player`: one bot or agent file, or any number of genomes.
        """
        raise NotImplementedError

    def admit(self, player: Evolved) -> None:
        """Raises `InputError` for genomes that were trained with other inputs or outputs."""
        player.require(self.interface)
        if self.ends and [(each.inputs, each.outputs) for each in player.networks.values()] != [self.ends]:
            raise InputError(
                f"The game now has other inputs or outputs {self.ends} than the network of {player.label}."
            )

    def origin(self, rng: np.random.Generator) -> np.ndarray | None:
        """The genome that a run starts from where `start_from` names none."""
        return None

    def stand_in(self, file: AgentFile) -> StandIn:
        """For the game whose players may be agent files."""
        raise NotImplementedError

    def is_compiled(self, players: Player) -> bool:
        """Whether `play` releases the GIL for them. If so it runs on threads, and otherwise on processes."""
        return False

    def for_testing(self) -> "Play":
        """The game without training's shortcuts, on which a champion is chosen."""
        return self

    def for_reporting(self) -> "Play":
        """The game on which a run's champion is measured at last."""
        return self.for_testing()

    def try_out(self, policy: Any, seed: int) -> None:
        """Plays one game, in every seat, with something that stands in for a `Policy`."""
        raise NotImplementedError

    def film(self, player: Any, fixture: Fixture) -> Film:
        raise InputError("This task has no drawing. Load its agent with evo.load_agent, and draw that.")

    def replay(self, player: Any, fixture: Fixture) -> dict[str, Any]:
        raise InputError("This game has no JSON replay. Write a .gif or a .png.")


def names_given_by(source: object) -> Names:
    """A user's class or function may have `input_names` and `output_names`."""
    return getattr(source, "input_names", ()), getattr(source, "output_names", ())


def refuse_opponent(opponent: Player | None, game: str) -> None:
    if opponent is not None:
        raise InputError(f"--opponent does not apply to {game}, which has one seat. Leave it out.")
