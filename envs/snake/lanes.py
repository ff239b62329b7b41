"""Many genomes' games, side by side: one pass of the network serves them all, and no move waits for the last."""

import threading
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from envs.lanes import Jobs, genome_of, load_genome, new_jobs, new_weights, play_jobs, reset_lane
from envs.snake.matches import note_result
from envs.snake.players.neural import UNDECIDED, Neural, first_empty, hear, pose, rank, ready
from envs.snake.rules import CUT, DEAD, PLAYING, TRAIL, Board, Snake, arrive, prepare, segment, start, steer
from envs.snake.sensors import ARTICLE_INPUTS, ARTICLE_SITUATIONS, Atlas, article_situation, sense_article
from genomes.forward import forward, new_lanes
from genomes.jit import LANES, Record, array, helper, inline, kernel, lane_of, new, packs, reals, unsigned
from genomes.jit.internals import call_address
from genomes.network import Brain, Network

if TYPE_CHECKING:
    from envs.snake.own.programs import Sensors

FIRST_LOOK = 8  # moves without food after which the search for a cycle starts

FEWEST_TO_SHARE = 4 * LANES  # games of one genome; they differ so much in length that fewer leave lanes idle
RECITERS = 2  # games side by side that need no network: enough to keep a processor busy, and to fit its cache
BLOCKS = (0, ARTICLE_SITUATIONS - LANES)  # of situations; in those between, the food would be on the head
INPUTS = np.zeros((len(ARTICLE_INPUTS), ARTICLE_SITUATIONS))
for _situation, _inputs in enumerate(INPUTS.T):
    sense_article(_situation, _inputs)  # type: ignore[arg-type]


class Cuts(NamedTuple):
    """Training's shortcuts. As they stand, there are none."""

    max_moves: int = 0  # in place of the rules' own
    slow_moves: int = 0  # a game is also cut once it is past these moves,
    slow_score: int = 0  # with fewer than these points
    hunger: int = 0  # and after these moves with no food


class Chase(Record):
    """The way to the present food."""

    score: int
    cut: int
    next_look: int
    marked_head: int
    marked_move: int


class Lane(Record):
    target: int  # the cell to which it has steered
    chase: Chase
    neural: Neural
    snake: Snake


class Room(Record):
    """It is large, so each thread keeps its own."""

    lanes: list[Lane] = array(Lane, LANES)
    atlas: Atlas


class OwnSensors(NamedTuple):
    entry: int  # 0 for ours
    snakes: np.ndarray  # each lane's address
    inputs: np.ndarray


class Games(NamedTuple):
    room: Room
    brain: Brain
    weights: np.ndarray
    own: OwnSensors
    is_stateless: bool
    skips_cycles: bool
    cuts: Cuts
    jobs: Jobs
    seeds: np.ndarray
    results: np.ndarray


_kept = threading.local()


def play_genomes(
    board: Board,
    cuts: Cuts,
    sensors: str,
    program: "Sensors | None",
    network: Network,
    genomes: np.ndarray,
    seeds: np.ndarray,
    results: np.ndarray,
) -> None:
    """Fills `results`, which has a row for each genome on each seed."""
    setting = board, cuts.max_moves, sensors, network.outputs, network.stateless
    if getattr(_kept, "setting", None) != setting:
        _kept.room, _kept.setting = _new_room(*setting), setting
    snakes = _kept.room.lanes["snake"]
    addresses = snakes.ctypes.data + snakes.strides[0] * np.arange(LANES)
    own = OwnSensors(program.address if program else 0, addresses, np.empty(network.inputs))
    brain, keeps_answers = new_lanes(network), sensors == "article" and network.stateless
    weights = reals([], network.precision) if keeps_answers else new_weights(network, len(seeds) >= FEWEST_TO_SHARE)
    jobs = new_jobs(genomes, len(seeds), RECITERS if keeps_answers else LANES)
    skips_cycles = network.stateless and sensors != "sight"  # which also sees its hunger
    games = Games(_kept.room, brain, weights, own, network.stateless, skips_cycles, cuts, jobs, seeds, results)
    try:
        (_play_by_heart if keeps_answers else _play_by_dialogue)(games)
    except Exception as error:
        _kept.setting = None  # its games are half played
        if not program:
            raise
        suspects = [lane.snake for lane in _kept.room.lanes if lane.snake.status == PLAYING]
        raise program.fault(error, [(each.seed, partial(program.run_as_python, each)) for each in suspects]) from None


def _new_room(board: Board, max_moves: int, sensors: str, outputs: int, is_stateless: bool) -> Room:
    room = new(Room)
    for page, lane in enumerate(room.lanes):
        prepare(lane.snake, board)
        lane.snake.max_moves, lane.snake.status = max_moves or lane.snake.max_moves, DEAD
        ready(lane.neural, sensors, outputs, is_stateless, page)
    return room


@inline
def _begin_chase(snake: Snake, chase: Chase, cuts: Cuts) -> None:
    is_slow = snake.score < cuts.slow_score
    chase.score, chase.cut = snake.score, min(cuts.slow_moves + 1, snake.max_moves) if is_slow else snake.max_moves
    chase.cut = min(chase.cut, snake.moves + cuts.hunger) if cuts.hunger else chase.cut
    chase.marked_head, chase.marked_move = 0, snake.moves
    chase.next_look = min(snake.moves + FIRST_LOOK, chase.cut)


@helper
def _repeats(snake: Snake, period: int) -> bool:
    for index in range(snake.length):  # noqa: SIM110 (numba has no generators)
        if segment(snake, index) != segment(snake, index + period):
            return False
    return True


@inline
def _move(games: Games, lane: Lane, target: int) -> None:
    """A stateless network's move depends on the position alone, so a position seen twice (Brent's method) comes
    back for ever, and the game can skip to its cut. Most moves of a random genome are such repeats.
    """
    snake, chase = lane.snake, lane.chase
    arrive(snake, target)
    if snake.score != chase.score:
        _begin_chase(snake, chase, games.cuts)
    if (snake.moves >= chase.next_look or snake.head == chase.marked_head) and snake.status == PLAYING:
        since = snake.moves - chase.marked_move
        if snake.moves >= chase.cut or (snake.head == chase.marked_head and _repeats(snake, since)):
            snake.moves, snake.status = max(chase.cut, snake.moves), CUT
        elif snake.moves >= chase.next_look:
            chase.marked_head, chase.marked_move = snake.head if games.skips_cycles else 0, snake.moves
            chase.next_look = min(snake.moves + min(2 * since, TRAIL // 2), chase.cut)


@inline
def _begin(games: Games, lane: int, job: int) -> None:
    own = games.room.lanes[lane]
    start(own.snake, games.seeds[job % games.jobs.games])
    _begin_chase(own.snake, own.chase, games.cuts)


@inline
def _is_over(games: Games, lane: int) -> bool:
    return games.room.lanes[lane].snake.status != PLAYING


@inline
def _finish(games: Games, lane: int, job: int) -> bool:
    note_result(games.room.lanes[lane].snake, games.results[job])
    return True


@inline
def _start_dialogue(games: Games, lane: int, job: int, is_new_genome: bool) -> None:
    if is_new_genome:
        load_genome(games.weights, lane, games.jobs, job)
    if not games.is_stateless:
        reset_lane(games.brain, lane)
    _begin(games, lane, job)


@inline
def _sense_by_own(own: OwnSensors, lane: int, neurons: np.ndarray) -> None:
    call_address(own.entry, own.snakes[lane], np.int64(own.inputs.ctypes.data), 0)
    inputs, column = packs(own.inputs), lane_of(packs(neurons), lane)
    for index in range(len(own.inputs)):
        column[index] = inputs[index]


@inline
def _converse(games: Games) -> int:
    """Each game plays on until it has a question for the network, which then answers them all."""
    room, neurons, ended = games.room, games.brain.neurons, 0
    for index in range(LANES):
        lane = room.lanes[index]
        while lane.snake.status == PLAYING:
            direction = pose(lane.snake, lane.neural, room.atlas, lane_of(packs(neurons), index))
            if direction == UNDECIDED:
                if games.own.entry:
                    _sense_by_own(games.own, index, neurons)
                break
            _move(games, lane, steer(lane.snake, direction))
            ended += lane.snake.status != PLAYING
    first = forward(games.brain, games.weights)
    for index in range(LANES):
        if room.lanes[index].snake.status == PLAYING:
            hear(room.lanes[index].neural, neurons[:, index], first)
    return ended


@kernel
def _play_by_dialogue(games: Games) -> None:
    play_jobs(games.jobs, games.weights.ndim == 1, games, _start_dialogue, _converse, _is_over, _finish)


@inline
def _start_by_heart(games: Games, lane: int, job: int, is_new_genome: bool) -> None:
    """The article's inputs have so few values that the network can answer them all before the game."""
    neurons, rankings = games.brain.neurons, games.room.lanes[lane].neural.rankings
    if is_new_genome:
        genome = games.jobs.genes[genome_of(games.jobs, job)]
        for block in BLOCKS:
            for place in range(len(INPUTS)):
                for index in range(LANES):
                    neurons[place, index] = INPUTS[place, unsigned(block + index)]
            right, down, left, up = neurons[forward(games.brain, genome) :][:4]
            for index in range(len(right)):
                rankings[unsigned(block + index)] = rank(right[index], down[index], left[index], up[index])
    _begin(games, lane, job)


@inline
def _recite(games: Games) -> int:
    """All steer before any moves: a processor may hold back every read until it knows where the last write goes."""
    lanes, ended = games.room.lanes, 0
    while not ended:
        for index in range(RECITERS):
            snake, rankings = lanes[index].snake, lanes[index].neural.rankings
            if snake.status == PLAYING:
                lanes[index].target = steer(snake, first_empty(snake, rankings[unsigned(article_situation(snake))]))
        for index in range(RECITERS):
            if lanes[index].snake.status == PLAYING:
                _move(games, lanes[index], lanes[index].target)
                ended += lanes[index].snake.status != PLAYING
    return ended


@kernel
def _play_by_heart(games: Games) -> None:
    play_jobs(games.jobs, False, games, _start_by_heart, _recite, _is_over, _finish)
