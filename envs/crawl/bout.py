"""One match a turn at a time, so that agent files can take part and the game can be looked at."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from envs.crawl.engine.rules import MAX_STEPS
from envs.crawl.kaggle.game import Actions, Game
from envs.crawl.kaggle.submission import FAULTS, Submission
from envs.crawl.makings import makings
from envs.crawl.matches import Match, Side, close_match, new_side, open_match, play_turn
from envs.crawl.players.thinking import choose, orders_of
from envs.fixtures import Fixture
from envs.players import AgentFile, Player


class Bout:
    def __init__(self, player: Player, fixture: Fixture, official: dict[str, Any], match: Match) -> None:
        self.game, self.match = Game(int(fixture.seed), **official), match
        seat = match.seat = int(fixture.seat)
        self.players = {seat: player, 1 - seat: fixture.opponent}
        self.sides: dict[int, Side] = {at: new_side(official, *makings(each)) for at, each in self.players.items()}
        self.sides[seat].tactics.truce = fixture.handicap
        self.submissions = {
            at: Submission(each.path, self.game.seed, at)
            for at, each in self.players.items()
            if isinstance(each, AgentFile)
        }

    def turns(self, turn_cap: int = MAX_STEPS) -> Iterator[list[Actions]]:
        """Yields both seats' actions after each turn."""
        game, (side, opponent) = self.game, self.sides.values()
        open_match(game.world, self.match, side, opponent)
        game.observe()
        while not game.done and game.world.step < turn_cap:
            answers = {
                seat: agent(game.observation(seat), game.configuration) for seat, agent in self.submissions.items()
            }
            game.give_orders(answers.get(0), answers.get(1))
            play_turn(game.world, self.match, side, opponent)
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
