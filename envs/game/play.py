"""A user's `evo.Game` under the Play contract."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from envs.code.faults import placed
from envs.drawing.film import Film, Frame, Frames
from envs.fixtures import SOLO, Against, Fixture, Fixtures, by_opponent
from envs.game import runner
from envs.game.compiling import GameProgram
from envs.game.python import Act, Episode, actor, play_one
from envs.game.schema import Objectives, Schema
from envs.lanes import IDLE, NO_FAULT, new_jobs, new_weights
from envs.league import League
from envs.metrics import MOVES, RESULTS, SCORE, WIN_RATE, as_metrics, names_of
from envs.play import Play, refuse_opponent
from envs.players import RANDOM, Bot, Evolved, Player, each_of, evolved_among
from envs.registry import OWN
from genomes import Perceptron
from genomes.errors import InputError, unknown
from genomes.jit import reals
from genomes.jit.internals import EndlessLoop
from genomes.policy import Policy

FEWEST_TO_SHARE = 12  # games of one genome, which keep most of the lanes busy,
LEAST_EVENNESS = 0.85  # if their mean length is this much of the longest


class GamePlay(Play):
    precision = 32
    has_own_units = True
    ends: tuple[int, int]

    def __init__(self, kind: type, settings: Mapping[str, Any]) -> None:
        self.schema = schema = Schema(kind, settings)
        self.ends, self.can_be_watched = (schema.inputs, schema.outputs), hasattr(kind, "draw")
        built_in = (SCORE, MOVES) if schema.seats == 1 else (SCORE, MOVES, WIN_RATE)
        self.metrics = tuple(dict.fromkeys([*built_in, *as_metrics(schema.metrics)]))
        self.objectives = self._objectives(schema.options.rank_by)
        self.usual_games = 1000 if schema.options.compiled else 100
        bots = {name: [Bot(OWN, name)] for name in schema.bots}
        self.opponents = SOLO if schema.seats == 1 else League(bots)
        self._are_games_even = True  # as last seen; it decides how lanes are filled, and so only the speed
        self.for_testing()  # refuses a bad choose_by now

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "program"}

    @cached_property
    def program(self) -> GameProgram:
        return GameProgram(self.schema)

    def _objectives(self, given: Objectives) -> dict[str, float]:
        signs, names = {given: 1.0} if isinstance(given, str) else given, names_of(self.metrics)
        in_any_case = {name.lower(): name for name in names}
        signs = {name if name in names else in_any_case.get(name.lower(), name): sign for name, sign in signs.items()}
        for name in signs.keys() - set(names):
            raise unknown("metric", name, names)
        if not signs or not set(signs.values()) <= {1, -1}:
            raise InputError(f"Give each objective a 1 for more or a -1 for less; got {signs}.")
        return signs

    def _changed(self, **attributes: Any) -> Self:
        play = copy.copy(self)
        vars(play).update(vars(self), **attributes)  # with the program, which a copy leaves out
        return play

    def for_testing(self) -> Self:
        return self._changed(objectives=self._objectives(self.schema.options.choose_by))

    def measuring(self, opponent: Player | None) -> Self:
        if self.schema.seats == 1:
            refuse_opponent(opponent, self.schema.name)
            return self
        if isinstance(opponent, Bot):
            self.admit_bot(opponent)
        return self._changed(opponents=Against(opponent or RANDOM), metrics=(*self.metrics, *RESULTS))

    def admit_bot(self, bot: Bot) -> None:
        if bot.name.lower() not in self.schema.bots:
            raise unknown(f"bot of {self.schema.name}", bot.name, self.schema.bots)

    def is_compiled(self, players: Player) -> bool:
        return self.schema.options.compiled

    def play(self, players: Player, fixtures: Fixtures) -> np.ndarray:
        schema, seeds, seats = self.schema, fixtures["seed"], fixtures["seat"]
        figures = np.empty((len(players), len(fixtures), 2 + len(schema.metrics)))
        for opponent, places in by_opponent(fixtures).items():
            play = self._in_lanes if schema.options.compiled else self._in_python
            figures[:, places] = play(players, opponent, np.array(seeds[places]), np.array(seats[places]))
        leads = np.where(seats == 0, figures[..., 0], 0.0 - figures[..., 0])
        results = (np.sign(leads) + 1) / 2
        columns = {SCORE: leads, MOVES: figures[..., 1], WIN_RATE: results}
        columns |= {metric: results == RESULTS[metric] for metric in self.metrics if metric in RESULTS}
        columns |= {metric: figures[..., place] for place, metric in enumerate(as_metrics(schema.metrics), 2)}
        return np.stack([columns[metric] for metric in self.metrics], axis=-1, dtype=float)

    def _in_python(self, players: Player, opponent: Player | None, seeds: np.ndarray, seats: np.ndarray) -> np.ndarray:
        games = list(zip(seeds.tolist(), seats.tolist(), strict=True))
        return np.array(
            [
                [play_one(self.schema, seed, _movers(player, opponent, seat)) for seed, seat in games]
                for player in each_of(players)
            ]
        )

    def _in_lanes(self, players: Player, opponent: Player | None, seeds: np.ndarray, seats: np.ndarray) -> np.ndarray:
        genomes = players.genomes if isinstance(players, Evolved) else np.zeros((1, 0))
        jobs, results = (
            new_jobs(genomes, len(seeds)),
            np.empty((len(genomes) * len(seeds), 2 + len(self.schema.metrics))),
        )
        player, rival = self._sides(players, opponent or RANDOM, len(seeds))
        games = runner.Games(runner.new_block(self.schema, self.program), player, rival, jobs, seeds, seats, results)
        try:
            fault = runner.play_alone(games) if self.schema.seats == 1 else runner.play_in_turn(games)
            if fault == NO_FAULT:
                moves = results[:, 1].reshape(len(genomes), len(seeds))
                self._are_games_even = moves.mean() >= LEAST_EVENNESS * moves.max(axis=1).mean()
                return results.reshape(*moves.shape, -1)
            suspects, cause = [fault], "a NaN came up"
        except EndlessLoop as loop:
            raise self.program.endless_loop(*loop.args) from None
        except Exception as error:
            suspects, cause = jobs.in_lanes[jobs.in_lanes != IDLE].tolist(), repr(error)
        for row, game in (divmod(job, len(seeds)) for job in sorted(suspects)):  # Python can name the line
            play_one(self.schema, int(seeds[game]), _movers(each_of(players)[row], opponent, seats[game]))
        raise InputError(f"{self.schema.name} went wrong when compiled, though not as Python: {cause}.")

    def _sides(self, players: Player, opponent: Player, games: int) -> list[runner.Side]:
        """A bot borrows a network that it never runs, so that no other form of the runner has to be compiled."""
        networks = [each.networks["policy"] for each in evolved_among([players, opponent])]
        borrowed = networks[0] if networks else Perceptron((1, 1), precision=self.precision)
        sides: list[runner.Side] = []
        for each in (players, opponent):
            if isinstance(each, Evolved):
                network = each.networks["policy"]
                weights = (
                    reals(each.genome, network.precision)
                    if sides
                    else new_weights(network, games >= FEWEST_TO_SHARE and self._are_games_even)
                )
                sides.append(runner.new_side(network, weights))
            elif isinstance(each, Bot):
                number = list(self.schema.bots).index(each.name.lower())
                sides.append(runner.new_side(borrowed, reals([], borrowed.precision), number))
        return sides

    def try_out(self, policy: Any, seed: int) -> None:
        if not self.schema.options.compiled:
            play_one(self.schema, seed, [policy, policy])
            return
        block = runner.new_block(self.schema, self.program)
        with suppress(Exception):  # training meets the game's faults too, and can say where they are
            runner.try_out(block, policy, seed)

    def film(self, player: Player, fixture: Fixture) -> Film:
        if not self.can_be_watched:
            raise InputError(f"{self.schema.name} has no drawing. Give it a method draw(self, canvas).")
        movers = _movers(player, fixture.opponent, fixture.seat)
        own = movers[fixture.seat]
        return Frames(
            self._frames(movers, int(fixture.seed)), (lambda: own.neurons) if isinstance(own, Policy) else None
        )

    def _frames(self, movers: list[Act | str], seed: int) -> Iterator[Frame]:
        with placed(self.schema.name, seed):
            episode = Episode(self.schema, seed)
            for _ in chain([None], episode.played_by(movers)):
                yield episode.sketch()


def _movers(player: Player, opponent: Player | None, seat: int) -> list[Act | str]:
    """By seat."""
    if opponent is None:
        return [actor(player)]
    return [actor(opponent), actor(player)] if seat else [actor(player), actor(opponent)]
