"""Maze Crawler under the Play contract."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Any, Self

import numpy as np

from envs.code import Code
from envs.crawl import figures
from envs.crawl.bots.variants import drawn_from_range
from envs.crawl.bout import Bout
from envs.crawl.engine.maze import make_maze
from envs.crawl.engine.rules import KINDS, MAX_STEPS
from envs.crawl.engine.world import World, new_world
from envs.crawl.kaggle.agent import CrawlAgent
from envs.crawl.kaggle.replay import record
from envs.crawl.makings import makings, require_plain
from envs.crawl.matches import Match, Side, new_side, play_matches
from envs.crawl.networks.instincts import instinctive_genome
from envs.crawl.networks.layout import ENDS, FORESIGHT_NETWORKS, NAMES
from envs.crawl.networks.sensors import INTERFACE
from envs.crawl.settings import Settings
from envs.crawl.stand_in import likest_bot
from envs.drawing.film import Film, Frames
from envs.fixtures import Against, Fixture, Fixtures, Schedule
from envs.league import League
from envs.metrics import Metric
from envs.play import Names, Play
from envs.players import AgentFile, Bot, Evolved, Player, StandIn, each_of, evolved_among
from envs.settings import LEAGUE, NetworkSettings
from genomes import InputError
from genomes.jit import layout, new
from genomes.network import Networks

BASELINE = Bot("crawl", "baseline")


@dataclass
class CrawlPlay(Play):
    """In training a seed is games against the baseline, farmers, hunters and past champions."""

    opponents: Schedule
    official: dict[str, Any] = field(default_factory=dict)
    metrics: tuple[Metric, ...] = figures.OF_TRAINING
    networks: Networks = field(default_factory=dict)
    turn_cap: int = MAX_STEPS
    opponent_names: Sequence[str] = (LEAGUE,)
    file_share: float = 1.0
    has_instincts: bool = False
    objectives: Mapping[str, float] = field(default_factory=lambda: {"merit": 1.0, "shaping": 1.0})

    Settings = Settings
    interface = INTERFACE
    can_be_watched = True
    shares_fixtures = True

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Self:
        require_plain(network.network(*ENDS["factory"]))
        tables = [network, *[network.model_copy(update={"hidden": settings.crew_hidden})] * 3]
        networks = {kind: table.network(*ENDS[kind]) for kind, table in zip(KINDS, tables, strict=True)}
        return cls(
            _league(settings),
            settings.official,
            networks=networks | FORESIGHT_NETWORKS,
            turn_cap=settings.turn_cap,
            opponent_names=settings.opponents,
            file_share=settings.file_share,
            has_instincts=settings.instincts,
        )

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Self:
        opponent = opponent or BASELINE
        everyone = [*players, opponent]
        for player in everyone:  # one that cannot play is refused before any game
            makings(player)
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
        return partial(CrawlAgent, *makings(player))

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        return list(NAMES.values())

    @classmethod
    def bots_from_range(cls, count: int, rng: np.random.Generator) -> list[Bot]:
        return [Bot.parse("crawl", script) for script in drawn_from_range(count, rng)]

    def origin(self, rng: np.random.Generator) -> np.ndarray | None:
        return instinctive_genome(self.networks, rng) if self.has_instincts else None

    def for_testing(self) -> Self:
        return replace(self, turn_cap=MAX_STEPS, objectives={"win_rate": 1.0, "shaping": 1.0})

    def stand_in(self, file: AgentFile) -> StandIn:
        return StandIn(file, *likest_bot(file, self.official), self.file_share)

    def is_compiled(self, players: Player) -> bool:
        opponent = self.opponents.opponent if isinstance(self.opponents, Against) else None
        return not (isinstance(players, AgentFile) or isinstance(opponent, AgentFile))

    def play(self, players: Player, fixtures: Fixtures) -> np.ndarray:
        matches = np.zeros((len(fixtures), len(players)), layout(Match))
        matches["seat"], matches["is_diagnosed"] = fixtures.seat[:, None], figures.DIAGNOSTICS[0] in self.metrics
        faults = np.zeros((*matches.shape, len(figures.FAULT_COUNTS)), bool)
        has_file = np.array([AgentFile in (type(players), type(each)) for each in fixtures.opponent])
        if not has_file.all():
            matches[~has_file] = self._play_compiled(players, fixtures[~has_file], matches[~has_file])
        for place in np.flatnonzero(has_file):
            for player, match, game_faults in zip(each_of(players), matches[place], faults[place], strict=True):
                bout = Bout(player, fixtures[place], self.official, match)
                for _ in bout.turns(self.turn_cap):
                    pass
                game_faults[:] = bout.faults()
                del bout  # so that the next one gets its processes
        return np.stack([figures.figure(metric, matches, faults).T for metric in self.metrics], axis=-1, dtype=float)

    def _play_compiled(self, players: Player, fixtures: Fixtures, matches: np.ndarray) -> np.ndarray:
        world, *seats = _arena(threading.get_ident(), tuple(self.official.items()))
        side = seats[0].led_by(*makings(players))
        genomes = np.array(players.genomes, np.float64, order="C") if isinstance(players, Evolved) else np.zeros((1, 0))
        opponents = {each: seats[1].led_by(*makings(each)) for each in set(fixtures.opponent)}
        mazes_seed = None
        for (seed, _, truce, opponent), of_fixture in zip(fixtures.tolist(), matches, strict=True):
            if seed != mazes_seed:
                make_maze(world.maze, world.rules, seed)
                mazes_seed = seed
            side.tactics.truce = truce
            play_matches(self.turn_cap, world, of_fixture, side, genomes, opponents[opponent])
        return matches

    def film(self, player: Player, fixture: Fixture) -> Film:
        from envs.crawl.drawing import scene_of

        bout = Bout(player, fixture, self.official, new(Match))
        frames = (scene_of(bout.game) for _ in chain([None], bout.turns()))
        return Frames(frames, bout.factorys_neurons if isinstance(player, Evolved) else None)

    def replay(self, player: Player, fixture: Fixture) -> dict[str, Any]:
        bout = Bout(player, fixture, self.official, new(Match))
        return record(bout.game, bout.turns(), [player.label, fixture.opponent.label])


def _league(settings: Any) -> League:
    drawn = drawn_from_range(settings.drawn, np.random.default_rng(0))  # farmers and hunters in turn
    scripts = {
        "baseline": ["baseline"],
        "farmers": [*settings.farmers, *drawn[0::2]],
        "hunters": [*settings.hunters, *drawn[1::2]],
    }
    divisions = {name: [Bot.parse("crawl", script) for script in members] for name, members in scripts.items()}
    return League(divisions, settings.truces, settings.games)


@lru_cache(maxsize=64)
def _arena(thread: int, official: tuple[tuple[str, Any], ...]) -> tuple[World, Side, Side]:
    """Room for one match at a time. It is large, so each thread keeps its own."""
    settings = dict(official)
    return new_world(settings), new_side(settings, "outside", {}), new_side(settings, "outside", {})
