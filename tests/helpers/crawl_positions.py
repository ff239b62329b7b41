"""Small made-up Maze Crawler positions."""

import evo
from envs.crawl.engine.rules import FACTORY

N, E, S, W = 1, 2, 4, 8
CORRIDOR = {(5, row): E | W for row in range(20)}


def robot(kind, column, row, energy, *, owner=0, move=0, jump=0, build=0):
    return [kind, column, row, energy, owner, move, jump, build]


def factory(row=10, energy=1000, **cooldowns):
    return robot(FACTORY, 5, row, energy, **cooldowns)


def position(*robots, walls=None, step=1, crystals=(), nodes=(), mines=None):
    """An open board, all discovered, with walls given from one side only. A wall of -1 is an undiscovered cell."""
    return {
        **{"player": 0, "step": step, "southBound": 0, "northBound": 19, "mines": mines or {}},
        "walls": [(walls or {}).get((column, row), 0) for row in range(20) for column in range(20)],
        "robots": {f"0-{serial}": each for serial, each in enumerate(robots)},
        "crystals": {f"{column},{row}": 30 for column, row in crystals},
        "miningNodes": {f"{column},{row}": 1 for column, row in nodes},
    }


def orders(*robots, player="crawl:baseline,scouts=0", choices=None, **details):
    """`choices` replaces the strategy with an option for each robot."""
    agent = evo.load_agent(player)
    if choices:
        agent.strategy = lambda mind, index: choices[index]
    return list(agent.act(position(*robots, **details), {}).values())


def mind_after(*positions):
    agent = evo.load_agent("crawl:baseline")
    for each in positions:
        agent.act(each, {})
    return agent.minds[0]
