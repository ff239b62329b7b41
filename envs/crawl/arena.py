"""Measuring and watching Maze Crawler players: every seed from both seats, against one opponent."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from envs.crawl.bots.tactics import read_script
from envs.crawl.diagnostics import FIGURES, NOT_YET, Observer, Tally, after_turn, before_turn, close_tally, open_tally
from envs.crawl.engine.maze import make_maze
from envs.crawl.engine.phases import resolve
from envs.crawl.engine.rules import MAX_STEPS
from envs.crawl.engine.world import ENDINGS, World, new_world
from envs.crawl.kaggle.agent import CrawlAgent
from envs.crawl.kaggle.game import Actions, Game
from envs.crawl.kaggle.replay import record
from envs.crawl.kaggle.submission import FAULTS, Submission
from envs.crawl.matches import new_side, play_match, result_of
from envs.crawl.task import INTERFACE, Settings
from envs.plugin import Arena, Conditions, Frame, Player, Recipe
from genomes import InputError
from genomes.jit import layout, new

Agent = Callable[[Any, Any], Actions]
BASELINE = Player("crawl:baseline", "crawl", "baseline")
OUTCOME = np.dtype([("result", float), ("moves", float), ("energy", float), ("ending", int)])


def is_submission(player: Player) -> bool:
    return player.script.lower().endswith(".py")


def recipe(player: Player, conditions: Conditions) -> Recipe:
    conditions.allow_only("Maze Crawler")
    if is_submission(player):
        raise InputError(f"{player.label} is an agent file already. Use it as it is.")
    if player.script:
        return Recipe(CrawlAgent, (*read_script(player.script), (), ()))
    player.require(INTERFACE)
    return Recipe(CrawlAgent, ("evolved", {}, tuple(player.networks.values()), player.genome.tolist()))


def _outcome(world: World, seat: int) -> tuple[float, float, float, int]:
    return result_of(world, seat), world.step, world.energy[seat], world.ending


def _turns(game: Game, agents: Sequence[Agent], tally: Any = None, seat: int = 0) -> Iterator[list[Actions]]:
    """Plays a game through observations, as Kaggle does, and yields the actions after each turn."""
    observer, tally = new(Observer), new(Tally) if tally is None else tally
    open_tally(observer, tally, seat)
    while not game.done:
        actions = [agent(game.observation(player), game.configuration) for player, agent in enumerate(agents)]
        game.give_orders(*actions)
        before_turn(game.world, observer, tally)
        resolve(game.world)
        after_turn(game.world, observer, tally)
        game.end_turn()
        yield actions


class CrawlArena(Arena):
    seats = 2

    def __init__(self, players: Sequence[Player], conditions: Conditions) -> None:
        conditions.allow_only("Maze Crawler", "opponent")
        self.opponent = conditions.opponent or BASELINE
        if self.opponent.game != "crawl":
            raise InputError(f"The opponent {self.opponent.label} plays {self.opponent.game}, not Maze Crawler.")
        everyone = [*players, self.opponent]
        self.recipes = {each.label: recipe(each, Conditions()) for each in everyone if not is_submission(each)}
        self.has_submissions = any(map(is_submission, everyone))
        self.usual_games = 100 if self.has_submissions else 1000
        trained = [Settings.parse(each.settings).official for each in everyone if not each.script] or [{}]
        if any(official != trained[0] for official in trained):
            raise InputError("These players trained under different task.official settings, so they cannot meet.")
        self.official = trained[0]
        self.conditions = {"opponent": self.opponent.label} | (
            {"official": str(self.official)} if self.official else {}
        )

    def is_compiled(self, player: Player) -> bool:
        return not (is_submission(player) or is_submission(self.opponent))

    def play(self, player: Player, seeds: np.ndarray) -> dict[str, np.ndarray]:
        outcomes, tallies = np.zeros((len(seeds), 2), OUTCOME), np.zeros((len(seeds), 2), layout(Tally))
        faults = np.zeros((len(seeds), 2, 2, len(FAULTS)), bool)
        if self.is_compiled(player):
            self._play_compiled(player, seeds.tolist(), outcomes, tallies)
        else:
            for game, seat in np.ndindex(outcomes.shape):
                at = game, seat
                outcomes[at], faults[at] = self._play_observed(player, int(seeds[game]), seat, tallies[at])
        measures = {"win_rate": outcomes["result"], "moves": outcomes["moves"], "energy": outcomes["energy"]}
        for name, result in (("wins", 1.0), ("draws", 0.5), ("losses", 0.0)):
            measures[f"results.{name}"] = outcomes["result"] == result
        for ending, how in list(enumerate(ENDINGS))[1:]:
            for name, result in (("won", 1.0), ("drawn", 0.5), ("lost", 0.0)):
                measures[f"endings.{how}, {name}"] = (outcomes["ending"] == ending) & (outcomes["result"] == result)
        for name in FIGURES:
            is_void = (tallies[name] == NOT_YET) & (name != "least_factory_margin")
            measures[f"diagnostics.{name}"] = np.where(is_void, np.nan, tallies[name])
        for who, fault in np.ndindex(faults.shape[2:] if self.has_submissions else 0):
            measures[f"faults.{('player', 'opponent')[who]}_{FAULTS[fault]}"] = faults[..., who, fault]
        return measures

    def _play_compiled(self, player: Player, seeds: list[int], outcomes: np.ndarray, tallies: np.ndarray) -> None:
        world, observer = new_world(self.official), new(Observer)
        sides = [new_side(self.official, *self.recipes[each.label].arguments) for each in (player, self.opponent)]
        for game, seed in enumerate(seeds):
            make_maze(world.maze, world.rules, seed)
            for seat in range(2):
                play_match(world, seat, sides[0], sides[1], MAX_STEPS, observer, tallies[game, seat : seat + 1])
                outcomes[game, seat] = _outcome(world, seat)

    def _play_observed(self, player: Player, seed: int, seat: int, tally: Any) -> tuple[Any, list[list[bool]]]:
        random.seed(seed)  # so that an agent that throws dice is measured reproducibly
        np.random.seed(seed)
        game, agents = Game(seed, **self.official), self._agents(player)
        for _ in _turns(game, agents[:: 1 - 2 * seat], tally, seat):
            pass
        mind = agents[0].minds.get(seat) if isinstance(agents[0], CrawlAgent) else None
        close_tally(tally, *((0, 0) if mind is None else (mind.vetoes, mind.sacrifices)))
        return _outcome(game.world, seat), [
            [fault in getattr(agent, "faults", ()) for fault in FAULTS] for agent in agents
        ]

    def _agents(self, player: Player) -> list[Agent]:
        return [
            Submission(Path(each.script)) if is_submission(each) else self.recipes[each.label].build()
            for each in (player, self.opponent)
        ]

    def film(self, player: Player, seed: int) -> Iterator[Frame]:
        from envs.crawl.drawing import Scene

        game = Game(seed, **self.official)
        yield Scene(game)
        for _ in _turns(game, self._agents(player)):
            yield Scene(game)

    def replay(self, player: Player, seed: int) -> dict[str, Any]:
        game = Game(seed, **self.official)
        return record(game, _turns(game, self._agents(player)), [player.label, self.opponent.label])
