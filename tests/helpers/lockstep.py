"""Plays our Maze Crawler engine beside the official one, and compares all that players can see.

The tests run a few games. For the full check: python tests/helpers/lockstep.py 1000
"""

import random
import sys
from collections import Counter

from kaggle_environments import make

import evo
from envs.crawl import Game
from envs.crawl.engine.phases import bury, resolve
from envs.crawl.engine.rules import ORDER_NAMES
from envs.crawl.engine.world import ENDINGS
from envs.crawl.kaggle.game import ORDERS

SCRIPTS = ("crawl:baseline", "crawl:farmer,shuttle=1,guard=500", "crawl:hunter,scouts=1", "crawl:hunter,hoard=0")
EVERYTHING = {*ORDER_NAMES.values(), *ENDINGS[1:], "draw"}
RANGES = {
    **{"width": (6, 25), "height": (10, 24), "episodeSteps": (2, 160), "factoryEnergy": (100, 20_000)},
    **{"scoutCost": (1, 150), "workerCost": (1, 400), "minerCost": (1, 600), "energyPerTurn": (0, 4)},
    **{"scoutMaxEnergy": (1, 200), "workerMaxEnergy": (1, 500), "minerMaxEnergy": (1, 700)},
    **{"wallBuildCost": (1, 120), "wallRemoveCost": (1, 120), "transformCost": (1, 150)},
    **{"mineMaxEnergy": (1, 1500), "mineRate": (1, 90), "crystalMinEnergy": (1, 10), "crystalMaxEnergy": (50, 300)},
    **{f"vision{kind}": (1, 12) for kind in ("Factory", "Scout", "Worker", "Miner")},
    **{f"{kind}MovePeriod": (1, 4) for kind in ("factory", "worker", "miner")},
    **{"factoryBuildCooldown": (1, 4), "factoryJumpCooldown": (1, 30)},
    **{"scrollStartInterval": (1, 40), "scrollEndInterval": (1, 12), "scrollRampSteps": (1, 200)},
}


def random_settings(rng):
    settings = {name: rng.randint(*bounds) for name, bounds in RANGES.items() if rng.random() < 0.7}
    return settings | {name: rng.random() for name in ("crystalDensity", "miningNodeDensity", "doorProbability")}


def noisy(agent, noise, rng):
    """An agent some of whose orders are replaced with random ones, legal or not."""
    orders = [*ORDERS, *["TRANSFORM"] * 4, "north", "", "BUILD_FACTORY"]

    def act(observation, configuration):
        actions = agent.act(observation, configuration) | {"999-999": "NORTH"}
        for uid, order in actions.items():
            if rng.random() < (noise / 3 if uid in ("0-0", "0-1") else noise):
                actions[uid] = rng.choice(orders)
            elif order == "IDLE" and noise and uid in ("0-0", "0-1"):
                actions[uid] = rng.choice([name for name in ORDERS if name.startswith("BUILD_")])
        return actions

    return act


def play_in_lockstep(number):
    """Returns the orders that took effect and how the game ended."""
    rng = random.Random(number)
    settings = random_settings(rng) if number % 4 else {}
    seed = rng.choice([number, rng.getrandbits(31), -rng.getrandbits(20), rng.getrandbits(50), 2**32 - 30])
    official, game = make("crawl", configuration={"randomSeed": seed, **settings}), Game(seed, **settings)
    noise, seen = rng.choice([0, 0, 0.1, 0.5, 0.9, 3]), Counter()
    agents = [noisy(evo.load_agent(rng.choice(SCRIPTS)), noise, rng) for _ in range(2)]
    while True:
        observations = [game.observation(player) for player in range(2)]
        for ours, state in zip(observations, official.state, strict=True):
            theirs = {**official.state[0].observation, **state.observation}  # the first holds the shared fields
            assert ours == {key: theirs[key] for key in ours}, f"game {number}, step {ours['step']}"
        assert (game.rewards, game.done) == ([state.reward for state in official.state], official.done)
        if game.done:
            return seen + Counter([game.ending, *["draw"] * (game.rewards == [0.5, 0.5])])
        actions = [agent(seen_by, game.configuration) for agent, seen_by in zip(agents, observations, strict=True)]
        official.step(actions)
        game.give_orders(*actions)
        resolve(game.world)
        seen.update(ORDER_NAMES[robot.order] for robot in game.world.robots[: game.world.robot_count])
        bury(game.world)
        game.observe()


if __name__ == "__main__":
    total = sum(map(play_in_lockstep, range(int(sys.argv[1]))), Counter())
    print(
        f"Identical in {sys.argv[1]} games.",
        dict(total),
        f"Never seen: {EVERYTHING - set(total) or 'nothing'}",
        sep="\n",
    )
