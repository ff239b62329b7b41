"""One game of Maze Crawler, a turn at a time, in the official engine's terms."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np

from envs.crawl.engine.configuration import SETTINGS, complete
from envs.crawl.engine.fog import observe
from envs.crawl.engine.maze import crystal_energy, make_maze
from envs.crawl.engine.phases import begin, bury, resolve
from envs.crawl.engine.rules import IDLE, ORDER_NAMES, Mine, Robot
from envs.crawl.engine.view import ROBOT_FIELDS, View, uid_of
from envs.crawl.engine.world import BOTH_LOST, COLLISION, ENDINGS, UNFINISHED, new_world
from genomes.errors import InputError, unknown
from genomes.jit import new

TIMEOUTS = {"actTimeout": 3, "runTimeout": 9600}
OVERAGE_SECONDS = 60
ORDERS = {name: order for order, name in ORDER_NAMES.items()}
ORDERS |= {name: ORDERS[f"{name}_NORTH"] for name in ("BUILD_SCOUT", "BUILD_WORKER", "BUILD_MINER")}

Actions = Mapping[str, str]


def check_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The whole official configuration, as agents receive it."""
    for name in settings:
        if name not in SETTINGS | TIMEOUTS:
            raise unknown("Maze Crawler setting", name, [*SETTINGS, *TIMEOUTS])
    return {"randomSeed": None, **TIMEOUTS, **settings, **complete(settings)}


@cache
def _diamond(reach: int) -> list[tuple[int, int]]:
    span = range(-reach, reach + 1)
    return [(across, up) for across, up in product(span, span) if abs(across) + abs(up) <= reach]


class Game:
    """`seed` is the official `randomSeed`; any other official setting goes by keyword.

    The one difference from the official engine: an order to the other player's robot is ignored.
    """

    def __init__(self, seed: int | None = None, **settings: Any) -> None:
        configured = settings.pop("randomSeed", None)
        if None not in (seed, configured) and seed != configured:
            raise InputError(f"The seed is {seed}, and randomSeed {configured}. Give one of them.")
        seed = configured if seed is None else seed
        seed = secrets.randbits(31) if seed is None else seed
        if not isinstance(seed, Integral) or abs(int(seed)) > 2**62:
            raise InputError(f"The seed must be a whole number from -2**62 to 2**62; got {seed!r}.")
        self.seed, self.configuration = int(seed), check_settings(settings)
        self.world, self.views = new_world(self.configuration), (new(View), new(View))
        make_maze(self.world.maze, self.world.rules, self.seed)
        begin(self.world)
        self.observe()

    @property
    def done(self) -> bool:
        return bool(self.world.ending != UNFINISHED)

    @property
    def ending(self) -> str:
        return ENDINGS[self.world.ending]

    @property
    def rewards(self) -> list[float]:
        """The official rewards. Compare the two to learn who won; their size means little."""
        return [int(reward) if reward % 1 == 0 else float(reward) for reward in self.world.rewards]

    def step(self, first: Actions | None, second: Actions | None) -> None:
        """Plays one turn. As in the official engine, an unknown or illegal order does nothing."""
        self.give_orders(first, second)
        resolve(self.world)
        bury(self.world)
        self.observe()

    def give_orders(self, *both: Actions | None) -> None:
        if self.done:
            raise InputError("The game is over. Make a new Game.")
        for actions in both:
            if actions is not None and not isinstance(actions, Mapping):
                raise InputError(f"A player's actions must map robot ids to orders; got {type(actions).__name__}.")
        for robot in self.world.robots[: self.world.robot_count]:
            name = (both[robot.owner] or {}).get(uid_of(robot))
            robot.order = ORDERS.get(name, IDLE) if isinstance(name, str) else IDLE

    def judge_failures(self, failed: Sequence[int]) -> None:
        """After a turn: in a collision Kaggle overlooks a failed agent's loss, and it stops if both fail."""
        world = self.world
        if len(failed) == 2 and not self.done:
            world.ending = BOTH_LOST
            world.rewards[:] = [0.5, 0.5]
        elif len(failed) == 1 and world.ending == COLLISION:
            (winner,) = failed
            world.rewards[winner] = world.energy[winner]
            world.rewards[1 - winner] = world.step - world.rules.episode_steps - 2

    def observe(self) -> None:
        for player, view in enumerate(self.views):
            observe(self.world, player, view)

    def observation(self, player: int) -> dict[str, Any]:
        if player not in (0, 1):
            raise InputError(f"The player must be 0 or 1; got {player!r}.")
        view = self.views[player]
        rows: Any = view.rows[view.south : view.north + 1]
        contents = self.contents(rows, view.robots[: view.robot_count], view.mines[: view.mine_count])
        if jumbled := [name for name in ("crystals", "miningNodes") if len(contents[name]) > 1]:
            keys = [f"{column},{row}" for column, row in self._sight(contents["robots"].values(), player)]
            contents |= {name: {key: contents[name][key] for key in keys if key in contents[name]} for name in jumbled}
        return {
            "remainingOverageTime": OVERAGE_SECONDS,
            "step": int(view.step),
            "player": player,
            "walls": np.where(self.cells(rows["discovered"]), self.wall_codes(rows), -1).ravel().tolist(),
            **contents,
            "southBound": int(view.south),
            "northBound": int(view.north),
        }

    def _sight(self, robots: Iterable[list[int]], player: int) -> set[tuple[int, int]]:
        """Kaggle lists finds in the order of a Python set of these cells, and an agent may break ties by it."""
        vision, width = self.world.rules.vision, self.configuration["width"]
        return {
            (column + across, row + up)
            for kind, column, row, _, owner, *_ in robots
            if owner == player
            for across, up in _diamond(int(vision[kind]))
            if 0 <= column + across < width
        }

    def cells(self, boards: np.ndarray) -> np.ndarray:
        """Bitboards with one more axis, for their columns."""
        return boards[..., None] >> np.arange(self.configuration["width"]) & 1

    def wall_codes(self, rows: Any) -> np.ndarray:
        return (self.cells(rows["walls"]) << np.arange(4)[:, None]).sum(axis=1)

    def contents(self, rows: Any, robots: Iterable[Robot], mines: Iterable[Mine]) -> dict[str, Any]:
        """What lies on the rows of a view or of the world, under the official names."""
        maze, rules, south = self.world.maze, self.world.rules, self.world.south
        capacity, rate = self.configuration["mineMaxEnergy"], self.configuration["mineRate"]
        crystals, nodes = (np.argwhere(self.cells(rows[name])) + np.array([south, 0]) for name in ("crystals", "nodes"))
        return {
            "crystals": {f"{column},{row}": int(crystal_energy(maze, rules, column, row)) for row, column in crystals},
            "robots": {uid_of(robot): [int(getattr(robot, name)) for name in ROBOT_FIELDS] for robot in robots},
            "mines": {f"{m.column},{m.row}": [int(m.energy), capacity, int(m.owner), rate] for m in mines},
            "miningNodes": {f"{column},{row}": 1 for row, column in nodes},
        }
