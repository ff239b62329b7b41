"""Finds the hand-written player, with its settings, that gives most nearly the orders of someone's agent."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from envs.crawl.bots.tactics import DEFAULTS
from envs.crawl.bots.variants import RANGE
from envs.crawl.bout import Bout
from envs.crawl.engine.phases import begin, bury, resolve
from envs.crawl.engine.rules import IDLE
from envs.crawl.engine.world import World
from envs.crawl.kaggle.game import Game
from envs.crawl.matches import Match, Side, command, new_side
from envs.crawl.players.thinking import forget
from envs.fixtures import Fixture
from envs.league import League
from envs.players import AgentFile, Bot
from genomes import InputError
from genomes.jit import kernel, new

# Between them they let an agent show how it farms, hunts, ends a game and answers an attack.
SPARRING = ("farmer,guard=1000,evade=5", "hunter", "hunter,hoard=2500,guard=2500,lead=400", "rammer")
VALUES = RANGE["farmer"] | RANGE["hunter"] | {"miners": (0, 1)}
SEEDS = 2**30 + 10_007 * np.arange(16)  # among those of training
SWEEPS = 2


class Recording(NamedTuple):
    world: World  # with the game's maze
    seat: int  # the agent's
    orders: np.ndarray  # of shape (turns, robots)


def _recording(file: AgentFile, fixture: Fixture, official: dict[str, Any]) -> Recording:
    bout, seat = Bout(file, fixture, official, new(Match)), int(fixture.seat)
    game, orders = Game(int(fixture.seed), **official), []
    for actions in bout.turns():
        game.give_orders(*actions)
        orders.append([robot.order for robot in game.world.robots[: game.world.robot_count]])
        game.step(*actions)
    if failures := bout.submissions[seat].faults - {"illegal_orders"}:
        raise InputError(
            f"{file.label} fails in a trial game ({min(failures).replace('_', ' ')}), and then only stands. "
            "There is nothing to learn from that: mend it, or leave it out of task.opponents."
        )
    most = max(map(len, orders))
    return Recording(game.world, seat, np.array([turn + [IDLE] * (most - len(turn)) for turn in orders]))


@kernel
def _shadow(side: Side, world: World, seat: int, orders: np.ndarray) -> tuple[int, int]:
    """Replays a game. Counts the turns on which a bot's factory agrees, and those on which either one acts."""
    begin(world)
    forget(side.mind)
    agreed = acted = 0
    for turn in orders:
        command(world, seat, side)
        own, recorded = world.robots[seat].order, turn[seat]  # the factories come first
        acted += own != IDLE or recorded != IDLE
        agreed += own != IDLE and own == recorded
        for index in range(world.robot_count):
            world.robots[index].order = turn[index]
        resolve(world)
        bury(world)
    return agreed, acted


def likest_bot(file: AgentFile, official: dict[str, Any]) -> tuple[Bot, float]:
    """The bot, and the share of the factory's orders on which the two agree. Settings are tuned one at a time."""
    sparring = League({"bots": [Bot.parse("crawl", script) for script in SPARRING]}, has_champions=False)
    recordings = [_recording(file, fixture, official) for fixture in sparring.deal(SEEDS).ravel()]
    room = new_side(official, "baseline", {})

    def agreement(name: str, settings: Mapping[str, int]) -> float:
        side = room.led_by(name, settings, (), ())
        agreed, acted = np.sum([_shadow(side, *each) for each in recordings], axis=0).tolist()
        return agreed / max(1, acted)

    candidates = []
    for name, settings in DEFAULTS.items():
        best = agreement(name, settings)
        for key in [key for key in settings if key in VALUES] * SWEEPS:
            for trial in [settings | {key: value} for value in VALUES[key] if value != settings[key]]:
                if (share := agreement(name, trial)) > best:
                    settings, best = trial, share
        changed = (f"{key}={value}" for key, value in settings.items() if value != DEFAULTS[name][key])
        candidates.append((Bot("crawl", name, ",".join(changed)), best))
    return max(candidates, key=lambda candidate: candidate[1])
