"""Plays any compiled game in lanes. It knows a game only by its address, so it is compiled once for all of them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from envs.game.compiling import FIRST_BOT, OBSERVE, RESET, STEP, GameProgram
from envs.game.schema import Schema
from envs.game.state import DONE, FIRST_INPUT, IS_MOVING, LAST_STEP, MOVES, POISON, SCORE, SEAT, SEED, TURN
from envs.lanes import IDLE, Jobs, load_genome, play_jobs, reset_lane
from genomes.forward import forward, new_lanes
from genomes.jit import LANES, inline, kernel, packs, reals
from genomes.jit.internals import call_address
from genomes.network import Brain, Network

NO_BOT = -1


class Block(NamedTuple):
    """The state of the games in progress."""

    entry: int
    reals: np.ndarray
    wholes: np.ndarray  # the same memory, as integers
    blank: np.ndarray  # a column before `reset`
    inputs: int
    outputs: int
    floats: int  # after the outputs; the metrics come first
    seats: int
    must_end: bool


class Side(NamedTuple):
    """A bot, or a network."""

    bot: int
    brain: Brain
    weights: np.ndarray  # one genome for all the lanes, or a column each
    memory: np.ndarray  # room for a copy of the neurons, if the network remembers


class Games(NamedTuple):
    block: Block
    player: Side
    rival: Side
    jobs: Jobs
    seeds: np.ndarray
    seats: np.ndarray
    results: np.ndarray  # for each job: the score, the moves, and the game's own metrics


def new_block(schema: Schema, program: GameProgram) -> Block:
    layout = program.layout
    block, blank = reals(np.zeros((layout.rows, LANES)), 64), np.zeros(layout.rows, np.int64)
    for name, value in schema.settings.items():
        field, row = layout.fields[name]
        (blank.view(np.float64) if field.kind is float else blank)[row] = value
    blank[LAST_STEP] = schema.last_step
    sizes = schema.inputs, schema.outputs, layout.floats, schema.seats
    return Block(program.address, block, block.view(np.int64), blank, *sizes, schema.options.max_steps is None)


def new_side(network: Network, weights: np.ndarray, bot: int = NO_BOT) -> Side:
    brain = new_lanes(network)
    return Side(bot, brain, weights, brain.neurons[: 0 if network.stateless else None].copy())


@inline
def _start(games: Games, lane: int, job: int, is_new_genome: bool) -> None:
    block, wholes, fixture = games.block, games.block.wholes, job % games.jobs.games
    if is_new_genome:
        load_genome(games.player.weights, lane, games.jobs, job)
    if len(games.player.memory):
        reset_lane(games.player.brain, lane)
    if len(games.rival.memory):
        reset_lane(games.rival.brain, lane)
    for row in range(len(block.blank)):
        wholes[row, lane] = block.blank[row]
    wholes[SEED, lane], wholes[SEAT, lane] = games.seeds[fixture], games.seats[fixture]
    call_address(block.entry, wholes.ctypes.data, RESET, lane)
    wholes[IS_MOVING, lane] = not wholes[DONE, lane]


@inline
def _is_over(games: Games, lane: int) -> bool:
    wholes = games.block.wholes
    is_nobodys_turn = not 0 <= wholes[TURN, lane] <= 1
    return wholes[DONE, lane] != 0 or wholes[MOVES, lane] >= wholes[LAST_STEP, lane] or is_nobodys_turn


@inline
def _finish(games: Games, lane: int, job: int) -> bool:
    block, result = games.block, games.results[job]
    first = FIRST_INPUT + block.inputs + block.outputs
    is_sound = block.reals[POISON, lane] == 0 and 0 <= block.wholes[TURN, lane] <= 1
    is_sound &= not np.isnan(block.reals[SCORE, lane])
    for row in range(first, first + block.floats):
        is_sound &= not np.isnan(block.reals[row, lane])
    result[0], result[1] = block.reals[SCORE, lane], block.wholes[MOVES, lane]
    for metric in range(len(result) - 2):
        result[2 + metric] = block.reals[first + metric, lane]
    return is_sound and (block.wholes[DONE, lane] != 0 or not block.must_end)


@inline
def _think(block: Block, side: Side) -> None:
    rows, neurons = packs(block.reals), packs(side.brain.neurons)
    for index in range(block.inputs):
        neurons[index] = rows[FIRST_INPUT + index]
    first = forward(side.brain, side.weights)
    for index in range(block.outputs):
        rows[FIRST_INPUT + block.inputs + index] = neurons[first + index]


@inline
def _step(block: Block, side: Side) -> int:
    """In the lanes that are marked as moving. Returns how many games it ends."""
    address = block.wholes.ctypes.data
    if side.bot == NO_BOT:
        call_address(block.entry, address, OBSERVE, LANES)
        _think(block, side)
    else:
        call_address(block.entry, address, FIRST_BOT + side.bot, LANES)
    return call_address(block.entry, address, STEP, LANES)


@inline
def _move_alone(games: Games) -> int:
    return _step(games.block, games.player)


@inline
def _take_turn(games: Games, side: Side, is_rival: bool) -> None:
    """Moves in the lanes where it is this side's turn. In the others its network must remember nothing of it."""
    wholes, moving = games.block.wholes, 0
    for lane in range(LANES):
        is_turn = (wholes[TURN, lane] != wholes[SEAT, lane]) == is_rival
        wholes[IS_MOVING, lane] = is_turn and games.jobs.in_lanes[lane] != IDLE and not _is_over(games, lane)
        moving |= wholes[IS_MOVING, lane] << lane
    if moving:
        neurons, memory = packs(side.brain.neurons), packs(side.memory)
        for neuron in range(len(side.memory)):
            memory[neuron] = neurons[neuron]
        _step(games.block, side)
        for lane in range(LANES):
            for neuron in range(0 if (moving >> lane) & 1 else len(side.memory)):
                side.brain.neurons[neuron, lane] = side.memory[neuron, lane]


@inline
def _move_in_turn(games: Games) -> int:
    _take_turn(games, games.player, False)
    _take_turn(games, games.rival, True)
    return 1  # such games are short, so every round is worth a look


@kernel
def _play_phase(block_address: int, entry: int, phase: int, lanes: int) -> None:
    call_address(entry, block_address, phase, lanes)


def try_out(block: Block, act: Callable[[np.ndarray], np.ndarray], seed: int) -> None:
    """One game in the first lane, with a Python function in every seat."""
    state, numbers = block.wholes[:, 0], block.reals[FIRST_INPUT:, 0]
    play_phase = partial(_play_phase, block.wholes.ctypes.data, block.entry)
    state[:] = block.blank
    state[SEED] = seed
    play_phase(RESET, 0)
    state[IS_MOVING] = not state[DONE]
    while state[IS_MOVING]:
        play_phase(OBSERVE, 1)
        numbers[block.inputs :][: block.outputs] = act(numbers[: block.inputs])
        play_phase(STEP, 1)


@kernel
def play_alone(games: Games) -> int:
    return play_jobs(games.jobs, games.player.weights.ndim == 1, games, _start, _move_alone, _is_over, _finish)


@kernel
def play_in_turn(games: Games) -> int:
    return play_jobs(games.jobs, games.player.weights.ndim == 1, games, _start, _move_in_turn, _is_over, _finish)
