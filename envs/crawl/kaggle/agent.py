"""Maze Crawler players in Kaggle's calling convention. This is also what `evo export` writes."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from envs.crawl.bots.tactics import new_tactics
from envs.crawl.engine.view import read_observation
from envs.crawl.networks.policy import new_brains
from envs.crawl.players.mind import Mind
from envs.crawl.players.thinking import choose, new_mind, orders_of, think
from genomes.jit import floats
from genomes.network import Network


class CrawlAgent:
    """`agent(observation, configuration)` gives an order for each of the player's own robots.

    Replace `strategy`, a function from (mind, robot's index) to an option, to play otherwise on the same
    layers. `minds` holds each seat's memory; replace it to inject or to isolate state.
    """

    kaggle_convention = True
    soft_deadline = 0.8  # the share of a move's time after which the remaining robots just stand

    def __init__(
        self, name: str, settings: Mapping[str, int], networks: Sequence[Network] = (), genome: Sequence[float] = ()
    ) -> None:
        chooser = new_tactics(name, settings), new_brains(networks), floats(genome)
        self.strategy: Callable[[Mind, int], int] = lambda mind, index: choose(mind, index, *chooser)
        self.minds: dict[int, Mind] = {}

    def __call__(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> dict[str, str]:
        """Never raises: on Kaggle that forfeits every later turn. It logs the error, and idles for this one."""
        try:
            return self.act(observation, configuration)
        except Exception:
            logging.getLogger("evoplay").exception("The agent failed, and idles this turn.")
            self.reset()
            return {}

    def act(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> dict[str, str]:
        deadline = time.monotonic() + self.soft_deadline * configuration.get("actTimeout", 3)
        player = observation["player"]
        if player not in self.minds or observation["step"] <= self.minds[player].now.step:  # a new game
            self.minds[player] = new_mind(configuration)
        mind = self.minds[player]
        read_observation(mind.now, mind.rules, observation)
        think(mind, lambda mind, index, _: self.strategy(mind, index), lambda: time.monotonic() < deadline, None)
        return orders_of(mind)

    def reset(self) -> None:
        """Forgets everything. A new game is also noticed without this."""
        self.minds.clear()
