"""Maze Crawler under the Play contract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np

from envs.code import Code
from envs.crawl import figures
from envs.crawl.bots.tactics import read_script
from envs.crawl.bots.variants import drawn_from_range
from envs.crawl.engine.maze import make_maze
from envs.crawl.engine.rules import KINDS, MAX_STEPS
from envs.crawl.engine.world import new_world
from envs.crawl.kaggle.agent import CrawlAgent
from envs.crawl.kaggle.game import Actions, Game
from envs.crawl.kaggle.replay import record
from envs.crawl.kaggle.submission import FAULTS, Submission
from envs.crawl.matches import Match, Side, close_match, new_side, open_match, play_matches, play_until
from envs.crawl.networks.sensors import CHOICES, CREW_SEES, FACTORY_SEES
from envs.crawl.players.mind import OPTIONS
from envs.crawl.players.thinking import choose, orders_of
from envs.crawl.settings import INTERFACE, Settings
from envs.drawing.film import Film, Frames
from envs.fixtures import Against, Fixture, Fixtures, League, Schedule
from envs.metrics import Metric
from envs.play import Names, Play
from envs.players import AgentFile, Bot, Evolved, Player, evolved_among
from envs.settings import NetworkSettings
from genomes import InputError, Perceptron
from genomes.jit import layout, new
from genomes.network import Networks

BASELINE = Bot("crawl", "baseline")
NAMES = [
    ((CREW_SEES if kind else FACTORY_SEES)._fields, [name for at, name in enumerate(OPTIONS) if (choices >> at) & 1])
    for kind, choices in enumerate(CHOICES)
]
ENDS = [(len(inputs), len(outputs)) for inputs, outputs in NAMES]


@dataclass
class CrawlPlay(Play):
    """In training a seed is one map and four games on it: against the baseline, a farmer, a hunter and a champion."""

    opponents: Schedule
    official: dict[str, Any] = field(default_factory=dict)
    metrics: tuple[Metric, ...] = figures.OF_TRAINING
    networks: Networks = field(default_factory=dict)
    turn_cap: int = MAX_STEPS

    Settings = Settings
    interface = INTERFACE
    objectives = {"win_rate": 1.0, "shaping": 1.0}  # noqa: RUF012 (never changed)
    can_be_watched = True

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Self:
        _require_plain(network.network(*ENDS[0]))
        tables = [network, *[network.model_copy(update={"hidden": settings.crew_hidden})] * 3]
        networks = {kind: table.network(*ends) for kind, table, ends in zip(KINDS, tables, ENDS, strict=True)}
        scripts = {"baseline": ["baseline"], "farmers": settings.farmers, "hunters": settings.hunters}
        divisions = {name: [Bot.parse("crawl", script) for script in members] for name, members in scripts.items()}
        return cls(League(divisions, settings.truces), settings.official, networks=networks, turn_cap=settings.turn_cap)

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Self:
        opponent = opponent or BASELINE
        everyone = [*players, opponent]
        for player in everyone:  # one that cannot play is refused before any game
            _makings(player)
        official, *others = [Settings.parse(each.settings).official for each in evolved_among(everyone)] or [{}]
        if any(other != official for other in others):
            raise InputError("These players trained under different task.official settings, so they cannot meet.")
        has_files = any(isinstance(player, AgentFile) for player in everyone)
        play = cls(Against(opponent), official, figures.OF_MEASURING + (figures.FAULT_COUNTS if has_files else ()))
        play.usual_games = 100 if has_files else 1000
        play.conditions = {"opponent": opponent.label} | ({"official": str(official)} if official else {})
        return play

    @classmethod
    def agent(cls, player: Player, **options: Any) -> partial[Any]:
        if isinstance(player, AgentFile):
            raise InputError(f"{player.label} is an agent file already. Use it as it is.")
        return partial(CrawlAgent, *_makings(player))

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        return list(NAMES)

    @classmethod
    def bots_from_range(cls, count: int, rng: np.random.Generator) -> list[Bot]:
        return [Bot.parse("crawl", script) for script in drawn_from_range(count, rng)]

    def for_testing(self) -> Self:
        return replace(self, turn_cap=MAX_STEPS)

    def is_compiled(self, players: Player) -> bool:
        opponent = self.opponents.opponent if isinstance(self.opponents, Against) else None
        return not (isinstance(players, AgentFile) or isinstance(opponent, AgentFile))

    def play(self, players: Player, fixtures: Fixtures) -> np.ndarray:
        matches = np.zeros((len(fixtures), len(players)), layout(Match))
        matches["seat"], matches["is_diagnosed"] = fixtures.seat[:, None], figures.DIAGNOSTICS[0] in self.metrics
        faults = np.zeros((*matches.shape, len(figures.FAULT_COUNTS)), bool)
        if self.is_compiled(players):
            self._play_compiled(players, fixtures, matches)
        else:
            for fixture, (match,), game_faults in zip(fixtures, matches, faults, strict=True):
                bout = Bout(players, fixture, self.official, match)
                for _ in bout.turns():
                    pass
                game_faults[:] = bout.faults()
                del bout  # so that the next one gets its processes
        return np.stack([figures.figure(metric, matches, faults).T for metric in self.metrics], axis=-1, dtype=float)

    def _play_compiled(self, players: Player, fixtures: Fixtures, matches: np.ndarray) -> None:
        world, side = new_world(self.official), new_side(self.official, *_makings(players))
        genomes = np.array(players.genomes, np.float64, order="C") if isinstance(players, Evolved) else np.zeros((1, 0))
        room = new_side(self.official, *_makings(BASELINE))  # the opponents take turns with its mind
        opponents = {each: room.led_by(*_makings(each)) for each in set(fixtures.opponent)}
        mazes_seed = None
        for (seed, _, truce, opponent), of_fixture in zip(fixtures.tolist(), matches, strict=True):
            if seed != mazes_seed:
                make_maze(world.maze, world.rules, seed)
                mazes_seed = seed
            side.tactics.truce = truce
            play_matches(self.turn_cap, world, of_fixture, side, genomes, opponents[opponent])

    def film(self, player: Player, fixture: Fixture) -> Film:
        from envs.crawl.drawing import scene_of

        bout = Bout(player, fixture, self.official, new(Match))
        frames = (scene_of(bout.game) for _ in chain([None], bout.turns()))
        return Frames(frames, bout.factorys_neurons if isinstance(player, Evolved) else None)

    def replay(self, player: Player, fixture: Fixture) -> dict[str, Any]:
        bout = Bout(player, fixture, self.official, new(Match))
        return record(bout.game, bout.turns(), [player.label, fixture.opponent.label])


class Bout:
    """One match a turn at a time, so that agent files can take part and the game can be looked at."""

    def __init__(self, player: Player, fixture: Fixture, official: dict[str, Any], match: Match) -> None:
        self.game, self.match = Game(int(fixture.seed), **official), match
        seat = match.seat = int(fixture.seat)
        self.players = {seat: player, 1 - seat: fixture.opponent}
        self.sides: dict[int, Side] = {at: new_side(official, *_makings(each)) for at, each in self.players.items()}
        self.submissions = {
            at: Submission(each.path, self.game.seed, at)
            for at, each in self.players.items()
            if isinstance(each, AgentFile)
        }

    def turns(self) -> Iterator[list[Actions]]:
        """Yields both seats' actions after each turn."""
        game, (side, opponent) = self.game, self.sides.values()
        open_match(game.world, self.match, side, opponent)
        game.observe()
        while not game.done:
            answers = {
                seat: agent(game.observation(seat), game.configuration) for seat, agent in self.submissions.items()
            }
            game.give_orders(answers.get(0), answers.get(1))
            play_until(game.world.step + 1, game.world, self.match, side, opponent)
            game.judge_failures([seat for seat, agent in self.submissions.items() if agent.has_failed])
            game.observe()
            yield [answers[seat] if seat in answers else orders_of(self.sides[seat].mind) for seat in range(2)]
        close_match(game.world, self.match, side)

    def factorys_neurons(self) -> np.ndarray:
        """At the player's last choice, which is made again: the other robots have used the same neurons since."""
        side = self.sides[self.match.seat]
        choose(side.mind, 0, side.tactics, side.brains, side.genome)
        return side.brains.neurons.copy()

    def faults(self) -> list[bool]:
        committed = [self.submissions[seat].faults if seat in self.submissions else () for seat in self.players]
        return [fault in faults for faults in committed for fault in FAULTS]


def _require_plain(network: Any) -> None:
    if type(network) is not Perceptron or network.precision != 64 or network.scaling:
        raise InputError(
            "Maze Crawler takes only perceptrons of 64 bits, with no memory and no scaling: "
            f"its robots share four networks, and come and go. Got {network.describe()}."
        )


def _makings(player: Player) -> tuple[Any, ...]:
    """A player's strategy, its settings, its networks and its first genome."""
    if isinstance(player, AgentFile):
        return "outside", {}, (), ()
    if isinstance(player, Bot):
        return *read_script(str(player)), (), ()
    player.require(INTERFACE)
    networks = tuple(player.networks.values())
    for network in networks:
        _require_plain(network)
    if [(network.inputs, network.outputs) for network in networks] != ENDS:
        raise InputError(f"The networks of {player.label} do not fit Maze Crawler's inputs and choices.")
    return "evolved", {}, networks, player.genomes[0].tolist()
