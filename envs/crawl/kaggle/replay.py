"""A game as a replay in Kaggle's JSON format."""

from collections.abc import Iterable, Sequence
from typing import Any

from envs.crawl.kaggle.game import Actions, Game

SHARED = ("step", "southBound", "northBound")  # stored with the first player only


def everything(game: Game) -> dict[str, Any]:
    """The hidden state, under the names by which Kaggle's viewer reads it."""
    world = game.world
    rows: Any = world.rows[world.south : world.north + 1]
    contents = game.contents(rows, world.robots[: world.robot_count], world.mines[: world.mine_count])
    walls = {str(number): codes for number, codes in enumerate(game.wall_codes(rows).tolist(), world.south)}
    return {"globalWalls": walls} | {f"global{name[0].upper()}{name[1:]}": found for name, found in contents.items()}


def _step(game: Game, actions: Sequence[Actions]) -> list[dict[str, Any]]:
    first, second = game.observation(0) | everything(game), game.observation(1)
    observations = first, {name: value for name, value in second.items() if name not in SHARED}
    status = "DONE" if game.done else "ACTIVE"
    return [
        {"action": dict(action), "reward": reward, "info": {}, "observation": observation, "status": status}
        for action, reward, observation in zip(actions, game.rewards, observations, strict=True)
    ]


def record(game: Game, turns: Iterable[Sequence[Actions]], names: Sequence[str]) -> dict[str, Any]:
    """`turns` plays the game, and yields both players' actions after each turn."""
    steps = [_step(game, ({}, {})), *(_step(game, actions) for actions in turns)]
    return {
        "name": "crawl",
        "title": "Crawl",
        "version": "1.1.0",
        "schema_version": 1,
        "configuration": game.configuration,
        "info": {"seed": game.seed, "TeamNames": list(names)},
        "steps": steps,
        "rewards": game.rewards,
        "statuses": ["DONE", "DONE"],
    }
