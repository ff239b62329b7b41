"""The turn loop, which every kind of player goes through."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from envs.crawl.bots.tactics import OUTSIDE, Tactics, new_tactics
from envs.crawl.diagnostics import Observer, Tally, after_turn, before_turn, close_tally, open_tally
from envs.crawl.engine.fog import observe
from envs.crawl.engine.phases import begin, bury, resolve
from envs.crawl.engine.world import UNFINISHED, World
from envs.crawl.networks.policy import Brains, new_brains
from envs.crawl.players.mind import Mind
from envs.crawl.players.thinking import choose, forget, new_mind, think
from genomes.forward import Genome
from genomes.jit import Record, floats, helper, inline, kernel
from genomes.network import Network

MARGIN_WEIGHT = 0.1  # in `shaping`, against 1 for lasting the whole game


class Side(NamedTuple):
    mind: Mind
    tactics: Tactics
    brains: Brains
    genome: Genome

    def led_by(self, name: str, settings: Mapping[str, int], networks: Sequence[Network], genome: Genome) -> "Side":
        """Another player in the same mind, which is large."""
        return Side(self.mind, new_tactics(name, settings), new_brains(networks), floats(genome))


class Match(Record):
    """One game, from one player's side: how it went, and what explains it."""

    seat: int
    observer: Observer
    tally: Tally
    result: float  # 1 for a win, a half for a draw
    shaping: float  # orders genomes with equal wins: by how long their losses lasted, then by the tiebreak's margin
    moves: int
    energy: int
    ending: int
    is_diagnosed: bool


def new_side(
    configuration: Mapping[str, Any],
    name: str,
    settings: Mapping[str, int],
    networks: Sequence[Network] = (),
    genome: Genome = (),
) -> Side:
    return Side(new_mind(configuration), new_tactics(name, settings), new_brains(networks), floats(genome))


@inline
def _by_tactics(mind: Mind, index: int, side: Side) -> int:
    return choose(mind, index, side.tactics, side.brains, side.genome)


@inline
def _always() -> bool:
    return True


@helper
def command(world: World, seat: int, side: Side) -> None:
    if side.tactics.strategy == OUTSIDE:
        return
    observe(world, seat, side.mind.now)
    think(side.mind, _by_tactics, _always, side)
    unit = 0
    for index in range(world.robot_count):
        if world.robots[index].owner == seat:
            world.robots[index].order = side.mind.units[unit].order
            unit += 1


@kernel
def open_match(world: World, match: Match, side: Side, opponent: Side) -> None:
    """On the maze that the world holds."""
    begin(world)
    forget(side.mind)
    forget(opponent.mind)
    open_tally(match.observer, match.tally, match.seat)


@inline
def _play_turn(world: World, match: Match, side: Side, opponent: Side) -> None:
    command(world, match.seat, side)
    command(world, 1 - match.seat, opponent)
    if match.is_diagnosed:
        before_turn(world, match.observer, match.tally)
    resolve(world)
    if match.is_diagnosed:
        after_turn(world, match.observer, match.tally)
    bury(world)


play_turn = kernel(_play_turn)  # if `play_matches` called this, the whole game would be built twice


@kernel
def close_match(world: World, match: Match, side: Side) -> None:
    """A game that was stopped at a turn cap goes to the side with more energy."""
    seat, other = match.seat, 1 - match.seat
    close_tally(match.tally, side.mind.vetoes, side.mind.sacrifices)
    lead = world.rewards[seat] - world.rewards[other]
    match.result = 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0
    lasted = 1.0 if lead > 0 else world.step / world.rules.episode_steps
    margin = (world.energy[seat] - world.energy[other]) / world.rules.factory_energy
    match.shaping = lasted + MARGIN_WEIGHT * margin / (1.0 + abs(margin))
    match.moves, match.energy, match.ending = world.step, world.energy[seat], world.ending


@kernel
def play_matches(
    turn_cap: int, world: World, matches: np.ndarray, side: Side, genomes: np.ndarray, opponent: Side
) -> None:
    """A match for each genome, on the maze that the world holds."""
    for index in range(len(genomes)):
        contender = Side(side.mind, side.tactics, side.brains, genomes[index])
        open_match(world, matches[index], contender, opponent)
        while world.ending == UNFINISHED and world.step < turn_cap:
            _play_turn(world, matches[index], contender, opponent)
        close_match(world, matches[index], contender)
