"""Snake under the Play contract."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from envs.code import FITNESS, SENSORS, Code
from envs.drawing.film import Film
from envs.fixtures import Fixture, Fixtures
from envs.metrics import MOVES, SCORE, WIN_RATE, Metric
from envs.play import Names, Play, names_given_by, refuse_opponent
from envs.players import Bot, Evolved, Player, evolved_among
from envs.settings import NetworkSettings
from envs.snake.agent import NeuralAgent, ScriptedAgent
from envs.snake.lanes import Cuts, play_genomes
from envs.snake.matches import play_scripted
from envs.snake.own.agent import OwnSensorsAgent
from envs.snake.players.scripted import new_scripted
from envs.snake.rules import DIRECTIONS, START_LENGTH, WON, Board, new_snake
from envs.snake.sensors import NAMES
from envs.snake.settings import Settings, board_for
from envs.snake.streets import require_streets
from genomes import InputError
from genomes.network import Networks

if TYPE_CHECKING:
    from envs.snake.own.programs import Fitness, Sensors

COST, OWN_FITNESS = Metric("cost"), Metric("fitness")
BY_SCORE = {"score": 1.0, "moves": -1.0}


@dataclass
class SnakePlay(Play):
    """Ranks by score, then by fewer moves; or by one cost that trades the two off; or by a user's fitness."""

    board: Board
    networks: Networks = field(default_factory=dict)
    interface: dict[str, Any] = field(default_factory=dict)
    cuts: Cuts = field(default_factory=Cuts)
    miss_penalty: float = 0.0
    loss_penalty: float = 0.0
    fitness: "Fitness | None" = None
    own_sensors: "dict[Code | None, Sensors]" = field(default_factory=dict)  # by their player's code; None in training

    Settings = Settings
    can_be_watched = True

    def __post_init__(self) -> None:
        rows, columns, grows = self.board
        self.metrics, self.objectives = (SCORE, MOVES, WIN_RATE), BY_SCORE
        if self.fitness:
            self.metrics, self.objectives = (*self.metrics, OWN_FITNESS), {"fitness": 1.0}
        elif self.miss_penalty or self.loss_penalty:
            self.metrics, self.objectives = (*self.metrics, COST), {"cost": -1.0}
        self.conditions = {"mode": "classic" if grows else "simple", "size": f"{rows}x{columns}"}
        self.usual_games = max(4, min(1000, 10**8 // (rows * columns) ** 2))

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Self:
        if settings.sensors == "moves":
            require_streets("task.sensors = moves", settings.board)
        precision = 64 if settings.sensors == "article" else 32  # the article's network runs once a game
        networks = {"policy": network.network(*settings.ends, precision=precision)}
        slow_moves = settings.slow_moves or max(500, 5 * settings.rows * settings.columns)
        cuts = Cuts(settings.max_moves or 0, slow_moves, settings.slow_score, settings.hunger or 0)
        penalties = settings.miss_penalty, settings.loss_penalty
        play = cls(settings.board, networks, settings.interface, cuts, *penalties, _fitness(settings, code))
        if settings.has_own_sensors:
            play.own_sensors[None] = _own_sensors(settings, code)
        return play

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Self:
        refuse_opponent(opponent, "Snake")
        play = cls(board_for(evolved_among(players), **options))
        for player in players:  # one that cannot play here is refused before any game
            _agent(player, play.board)
        for each in evolved_among(players):
            if (settings := Settings.parse(each.settings)).has_own_sensors:
                play.own_sensors[each.code] = _own_sensors(settings, each.code)
        return play

    @classmethod
    def agent(cls, player: Player, **options: Any) -> partial[Any]:
        return _agent(player, board_for(evolved_among([player]), **options))

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        settings = Settings.parse(player.settings)
        if not settings.has_own_sensors:
            return [NAMES[settings.sensors]]
        outputs = DIRECTIONS if settings.ends[1] == len(DIRECTIONS) else ("left", "ahead", "right")
        try:
            return [(names_given_by(player.code.load(settings.sensors, SENSORS))[0], outputs)]
        except InputError:  # a network can be drawn without its sensors
            return [((), outputs)]

    def play(self, players: Bot | Evolved, fixtures: Fixtures) -> np.ndarray:
        seeds = np.array(fixtures["seed"])
        results = np.empty((len(players) * len(seeds), len(self.metrics)))
        if isinstance(players, Bot):
            play_scripted(new_snake(self.board), new_scripted(players.name, self.board), seeds, results)
        else:
            sensors, network = players.interface["sensors"], players.networks["policy"]
            program = self.own_sensors.get(None) or self.own_sensors.get(players.code)
            play_genomes(self.board, self.cuts, sensors, program, network, players.genomes, seeds, results)
        score, moves, status = results.T[:3]
        has_won = status == WON
        if self.fitness:
            self.fitness.judge(results, seeds)
        elif COST in self.metrics:
            missed = self.board.rows * self.board.columns - START_LENGTH - score
            results[:, -1] = moves + self.miss_penalty * missed + self.loss_penalty * ~has_won
        status[:] = has_won
        return results.reshape(len(players), len(seeds), -1)

    def is_compiled(self, players: Player) -> bool:
        return True

    def for_testing(self) -> Self:
        play = replace(self, cuts=Cuts())
        if self.fitness:  # it guides the search; the champion is the one that scores most
            play.objectives = BY_SCORE
        return play

    def film(self, player: Bot | Evolved, fixture: Fixture) -> Film:
        from envs.snake.film import SnakeFilm

        return SnakeFilm(_agent(player, self.board)(), int(fixture.seed))


def _own_sensors(settings: Settings, code: Code) -> "Sensors":
    from envs.snake.own.programs import Sensors

    return Sensors(code.load(settings.sensors, SENSORS), settings.ends[0])


def _fitness(settings: Settings, code: Code) -> "Fitness | None":
    if not settings.fitness:
        return None
    from envs.snake.own.programs import Fitness

    return Fitness(code.load(settings.fitness, FITNESS))


def _agent(player: Player, board: Board) -> partial[Any]:
    if isinstance(player, Bot):
        if player.settings:
            raise InputError(f"Snake's hand-written players take no settings; got {player.label}.")
        if player.name != "dummy":
            require_streets(player.label, board)
        return partial(ScriptedAgent, board, player.name)
    assert isinstance(player, Evolved)
    settings, network, genome = Settings.parse(player.settings), player.networks["policy"], player.genome.tolist()
    player.require(settings.interface)
    if (network.inputs, network.outputs) != settings.ends:
        raise InputError(f"The network of {player.label}, {network.describe()}, does not fit its sensors.")
    if settings.sensors == "moves":
        require_streets(player.label, board)
    if settings.has_own_sensors:
        return partial(OwnSensorsAgent, board, _own_sensors(settings, player.code).function, network, genome)
    return partial(NeuralAgent, board, settings.sensors, network, genome)
