"""Whole matches between compiled players."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from envs.crawl.bots.tactics import Tactics, new_tactics
from envs.crawl.diagnostics import Observer, after_turn, before_turn, close_tally, open_tally
from envs.crawl.engine.fog import observe
from envs.crawl.engine.phases import begin, bury, resolve
from envs.crawl.engine.world import UNFINISHED, World
from envs.crawl.networks.policy import Brains, new_brains
from envs.crawl.players.mind import Mind
from envs.crawl.players.thinking import forget, new_mind, think
from genomes.forward import Genome
from genomes.jit import floats, inline, kernel
from genomes.network import Network


class Side(NamedTuple):
    mind: Mind
    tactics: Tactics
    brains: Brains
    genome: Genome


def new_side(
    configuration: Mapping[str, Any],
    name: str,
    settings: Mapping[str, int],
    networks: Sequence[Network],
    genome: Genome,
) -> Side:
    return Side(new_mind(configuration), new_tactics(name, settings), new_brains(networks), floats(genome))


@inline
def _command(world: World, seat: int, side: Side) -> None:
    observe(world, seat, side.mind.now)
    think(side.mind, side.tactics, side.brains, side.genome)
    unit = 0
    for index in range(world.robot_count):
        if world.robots[index].owner == seat:
            world.robots[index].order = side.mind.units[unit].order
            unit += 1


@kernel
def play_match(
    world: World, seat: int, side: Side, opponent: Side, turn_cap: int, observer: Observer, tallies: np.ndarray
) -> None:
    """Plays on the maze that the world holds. `side` is diagnosed if `tallies` has room for it."""
    begin(world)
    forget(side.mind)
    forget(opponent.mind)
    for tally in tallies:
        open_tally(observer, tally, seat)
    while world.ending == UNFINISHED and world.step < turn_cap:
        _command(world, seat, side)
        _command(world, 1 - seat, opponent)
        for tally in tallies:
            before_turn(world, observer, tally)
        resolve(world)
        for tally in tallies:
            after_turn(world, observer, tally)
        bury(world)
    for tally in tallies:
        close_tally(tally, side.mind.vetoes, side.mind.sacrifices)


@kernel
def result_of(world: World, seat: int) -> float:
    """1 for a win, a half for a draw. A game stopped at a turn cap goes to the side with more energy."""
    lead = world.rewards[seat] - world.rewards[1 - seat]
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0
