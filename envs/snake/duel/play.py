"""The duel under the Play contract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from envs.code import Code
from envs.drawing.film import Film, Frame, Frames
from envs.fixtures import Against, Fixture, Fixtures, Schedule, by_opponent
from envs.league import League
from envs.metrics import MOVES, RESULTS, SCORE, WIN_RATE, Metric
from envs.play import Names, Play
from envs.players import Bot, Evolved, Player, evolved_among
from envs.settings import LEAGUE, NetworkSettings, Opponents, Table
from envs.snake.duel.agent import DuelAgent
from envs.snake.duel.game import Duel
from envs.snake.duel.matches import play_duels
from envs.snake.duel.players import new_duellist
from envs.snake.duel.rules import LONGEST_SIDE, new_duelling_snake
from envs.snake.duel.sensors import DUEL_INPUTS, VERSION
from envs.snake.rules import DRAWN, MIN_SIDE, WON, Board
from envs.snake.settings import board_for
from genomes import InputError, Network, Perceptron
from genomes.jit import reals
from genomes.network import Networks

DUMMY, CAREFUL = Bot("duel", "dummy"), Bot("duel", "careful")
DUMMY_GAMES = 4  # it alone never backs off from a head-to-head, and so teaches not to bluff
LEAD = Metric("lead")
INTERFACE = {"sensors": "duel", "version": VERSION}
ENDS = (len(DUEL_INPUTS), 1)
NO_NETWORK = Perceptron((1, 1), precision=32)

Side = Annotated[int, Field(ge=MIN_SIDE, le=LONGEST_SIDE)]


class Settings(Table):
    name: str = "duel"
    rows: Side = 10
    columns: Side = 10
    opponents: Opponents = (LEAGUE,)


@dataclass
class DuelPlay(Play):
    """In training each seed is played against both bots and a past champion."""

    board: Board
    opponents: Schedule
    metrics: tuple[Metric, ...] = (WIN_RATE, SCORE, LEAD, MOVES)
    networks: Networks = field(default_factory=dict)
    opponent_names: Sequence[str] = (LEAGUE,)

    Settings = Settings
    interface = INTERFACE
    objectives = {"win_rate": 1.0, "lead": 1.0}  # noqa: RUF012 (never changed)
    can_be_watched = True

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Self:
        league = League({bot.name: [bot] for bot in (DUMMY, CAREFUL)}, games={DUMMY.name: DUMMY_GAMES})
        networks = {"policy": network.network(*ENDS, precision=NO_NETWORK.precision)}
        return cls(Board(settings.rows, settings.columns), league, networks=networks, opponent_names=settings.opponents)

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Self:
        opponent = opponent or DUMMY
        board = board_for(evolved_among(players) or evolved_among([opponent]), **options)
        for player in (*players, opponent):  # one that cannot play here is refused before any game
            _agent(player, board)()
        play = cls(board, Against(opponent), (*cls.metrics, *RESULTS))
        play.conditions = {"opponent": opponent.label, "size": f"{board.rows}x{board.columns}"}
        play.usual_games = max(10, min(1000, 10**8 // (board.rows * board.columns) ** 2))
        return play

    @classmethod
    def agent(cls, player: Player, **options: Any) -> partial[Any]:
        return _agent(player, board_for(evolved_among([player]), **options))

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        return [(DUEL_INPUTS._fields, ["worth of the move"])]

    def is_compiled(self, players: Player) -> bool:
        return True

    def play(self, players: Bot | Evolved, fixtures: Fixtures) -> np.ndarray:
        ends = np.empty((len(players), len(fixtures), 4))
        snakes = new_duelling_snake(self.board), new_duelling_snake(self.board)
        style, network, _ = _makings(players)
        first = new_duellist(self.board, style, network, [])
        genomes = players.genomes if isinstance(players, Evolved) else np.zeros((1, 0))
        duellists = [first._replace(genome=reals(genome, network.precision)) for genome in genomes]
        for opponent, places in by_opponent(fixtures).items():
            rival, some = new_duellist(self.board, *_makings(opponent)), np.empty((len(players), len(places), 4))
            for duellist, own_ends in zip(duellists, some, strict=True):
                play_duels(duellist, rival, snakes, fixtures["seed"][places], fixtures["seat"][places], own_ends)
            ends[:, places] = some
        points, rivals_points, moves, status = np.moveaxis(ends, -1, 0)
        results = (status == WON) + 0.5 * (status == DRAWN)
        columns = {WIN_RATE: results, SCORE: points, LEAD: points - rivals_points, MOVES: moves}
        columns |= {metric: results == worth for metric, worth in RESULTS.items()}
        return np.stack([columns[metric] for metric in self.metrics], axis=-1, dtype=float)

    def film(self, player: Player, fixture: Fixture) -> Film:
        duel = Duel(_agent(fixture.opponent, self.board)(), int(fixture.seed))
        agent = _agent(player, self.board)()
        agent.player = agent.player._replace(chosen=agent.player.brain.neurons.copy())
        return Frames(_frames(agent, duel), agent.player.chosen.copy)


def _frames(agent: DuelAgent, duel: Duel) -> Iterator[Frame]:
    from envs.snake.drawing import Scene

    yield Scene(duel.position())
    while not duel.done:
        agent.player.chosen[:] = 0  # as it stays where there is no choice
        duel.step(agent.choose(duel.snake, duel.rival))
        yield Scene(duel.position())


def _agent(player: Player, board: Board) -> partial[Any]:
    return partial(DuelAgent, board, *_makings(player))


def _makings(player: Player | None) -> tuple[str, Network, list[float]]:
    """A player's style, its network and its first genome."""
    if isinstance(player, Bot):
        if player.settings:
            raise InputError(f"The duel's hand-written players take no settings; got {player.label}.")
        return player.name, NO_NETWORK, []
    assert isinstance(player, Evolved)
    player.require(INTERFACE)
    network = player.networks["policy"]
    if (network.inputs, network.outputs) != ENDS:
        raise InputError(f"The network of {player.label}, {network.describe()}, does not fit the duel's sensors.")
    return "evolved", network, player.genomes[0].tolist()
