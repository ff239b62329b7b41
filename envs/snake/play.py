"""Snake under the Play contract."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np

from envs.code import Code
from envs.drawing.film import Film
from envs.fixtures import Fixture, Fixtures
from envs.metrics import MOVES, SCORE, WIN_RATE, Metric
from envs.play import Play, refuse_opponent
from envs.players import Bot, Evolved, Player, evolved_among
from envs.settings import NetworkSettings
from envs.snake.agent import NeuralAgent, ScriptedAgent
from envs.snake.lanes import Cuts, play_genomes
from envs.snake.matches import play_scripted
from envs.snake.players.scripted import new_scripted
from envs.snake.rules import START_LENGTH, Board, new_snake
from envs.snake.sensors import SHAPES
from envs.snake.settings import Settings, board_for
from envs.snake.streets import require_streets
from genomes import InputError
from genomes.network import Networks

COST = Metric("cost")


@dataclass
class SnakePlay(Play):
    """Ranks by score, then by fewer moves; or, with a `miss_penalty`, by one cost that trades the two off."""

    board: Board
    networks: Networks = field(default_factory=dict)
    interface: dict[str, Any] = field(default_factory=dict)
    cuts: Cuts = field(default_factory=Cuts)
    miss_penalty: float = 0.0

    Settings = Settings
    can_be_watched = True

    def __post_init__(self) -> None:
        rows, columns, grows = self.board
        self.metrics = (SCORE, MOVES, WIN_RATE, COST) if self.miss_penalty else (SCORE, MOVES, WIN_RATE)
        self.objectives = {"cost": -1.0} if self.miss_penalty else {"score": 1.0, "moves": -1.0}
        self.conditions = {"mode": "classic" if grows else "simple", "size": f"{rows}x{columns}"}
        self.usual_games = max(4, min(1000, 10**8 // (rows * columns) ** 2))

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Self:
        if settings.sensors == "moves":
            require_streets("task.sensors = moves", settings.board)
        precision = 64 if settings.sensors == "article" else 32  # the article's network runs once a game
        networks = {"policy": network.network(*SHAPES[settings.sensors], precision=precision)}
        slow_moves = settings.slow_moves or max(500, 5 * settings.rows * settings.columns)
        cuts = Cuts(settings.max_moves or 0, slow_moves, settings.slow_score)
        return cls(settings.board, networks, settings.interface, cuts, settings.miss_penalty)

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Self:
        refuse_opponent(opponent, "Snake")
        board = board_for(evolved_among(players), **options)
        for player in players:  # one that cannot play here is refused before any game
            _agent(player, board)
        return cls(board)

    @classmethod
    def agent(cls, player: Player, **options: Any) -> partial[Any]:
        return _agent(player, board_for(evolved_among([player]), **options))

    def play(self, players: Bot | Evolved, fixtures: Fixtures) -> np.ndarray:
        seeds = np.array(fixtures["seed"])
        results = np.empty((len(players), len(seeds), len(self.metrics)))
        if isinstance(players, Bot):
            play_scripted(new_snake(self.board), new_scripted(players.name, self.board), seeds, results[0])
            return results
        sensors, network, by_job = (
            players.interface["sensors"],
            players.networks["policy"],
            results.reshape(-1, len(self.metrics)),
        )
        play_genomes(self.board, self.cuts, sensors, network, players.genomes, seeds, by_job)
        if self.miss_penalty:
            score, moves, _, cost = np.moveaxis(results, -1, 0)
            cost[:] = moves + self.miss_penalty * (self.board.rows * self.board.columns - START_LENGTH - score)
        return results

    def is_compiled(self, players: Player) -> bool:
        return True

    def for_testing(self) -> Self:
        return replace(self, cuts=Cuts())

    def film(self, player: Bot | Evolved, fixture: Fixture) -> Film:
        from envs.snake.film import SnakeFilm

        return SnakeFilm(_agent(player, self.board)(), int(fixture.seed))


def _agent(player: Player, board: Board) -> partial[Any]:
    if isinstance(player, Bot):
        if player.settings:
            raise InputError(f"Snake's hand-written players take no settings; got {player.label}.")
        if player.name != "dummy":
            require_streets(player.label, board)
        return partial(ScriptedAgent, board, player.name)
    assert isinstance(player, Evolved)
    settings, network = Settings.parse(player.settings), player.networks["policy"]
    player.require(settings.interface)
    if (network.inputs, network.outputs) != SHAPES[settings.sensors]:
        raise InputError(f"The network of {player.label}, {network.describe()}, does not fit its sensors.")
    if settings.sensors == "moves":
        require_streets(player.label, board)
    return partial(NeuralAgent, board, settings.sensors, network, player.genome.tolist())
