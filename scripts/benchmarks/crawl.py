"""Maze Crawler on one core, beside the official engine playing the same games."""

import json
import subprocess
import time
from pathlib import Path
from unittest import mock

import numba
import numpy as np
from kaggle_environments import make
from timing import EVO, report, seconds

import evo
from envs.crawl import Game
from envs.crawl.bots.tactics import read_script
from envs.crawl.engine.fog import observe
from envs.crawl.engine.maze import make_maze
from envs.crawl.engine.phases import begin, bury, resolve
from envs.crawl.engine.rules import MAX_STEPS
from envs.crawl.engine.view import View
from envs.crawl.engine.world import World, new_world
from envs.crawl.matches import Match, new_side, play_matches
from envs.crawl.play import CrawlPlay
from envs.fixtures import Fixtures
from envs.metrics import MOVES
from envs.players import Player
from genomes.jit import layout

PAIRS = [("baseline", "baseline"), ("farmer", "baseline"), ("hunter", "farmer")]
REPEATS = 200


@numba.njit
def replay_orders(world: World, first: View, second: View, orders: np.ndarray) -> None:
    for _ in range(REPEATS):
        begin(world)
        for turn in orders:
            for index in range(world.robot_count):
                world.robots[index].order = turn[index]
            resolve(world)
            bury(world)
            observe(world, 0, first)
            observe(world, 1, second)


def time_game(first: str, second: str, seed: int) -> dict[str, float]:
    """The seconds that one game takes in each way of playing it."""
    evo.watch(f"crawl:{first}", opponent=f"crawl:{second}", seed=seed, out="game.json")
    actions = [[seat["action"] for seat in step] for step in json.loads(Path("game.json").read_text())["steps"][1:]]
    game, orders = Game(seed), np.zeros((len(actions), 64), np.int64)
    for turn, both in zip(orders, actions, strict=True):
        game.give_orders(*both)
        turn[: game.world.robot_count] = [robot.order for robot in game.world.robots[: game.world.robot_count]]
        game.step(*both)
    run, bare = (make("crawl", configuration={"randomSeed": seed}) for _ in range(2))

    def interpret() -> None:
        for step, both in enumerate(actions):
            bare.state[0].observation.step, (bare.state[0].action, bare.state[1].action) = step, both
            bare.interpreter(bare.state, bare)

    return {
        "turns": len(actions),
        "interpreter": seconds(interpret),
        "env.run": seconds(lambda: run.run([lambda seen: actions[seen.step][seen.player]] * 2)),
        "engine": seconds(lambda: replay_orders(game.world, *game.views, orders), 2) / REPEATS,
    }


def time_matches(first: str, second: str) -> float:
    """Seconds per turn. Each map is played once, so that the processor cannot learn the game by heart."""
    side, opponent = (new_side({}, *read_script(name)) for name in (first, second))
    world, matches, no_genes, spent, turns = new_world({}), np.zeros(1, layout(Match)), np.zeros((1, 0)), [], []
    for seed in range(201):
        make_maze(world.maze, world.rules, 1000 * seed)
        spent.append(seconds(lambda: play_matches(MAX_STEPS, world, matches, side, no_genes, opponent)))
        turns.append(world.step)
    return sum(spent[1:]) / sum(turns[1:])  # the first call loads the compiled code


def measure() -> None:
    games = [time_game(*pair, seed) for pair in PAIRS for seed in (1, 2)]
    per_turn = {way: sum(game[way] for game in games) / sum(game["turns"] for game in games) for way in games[0]}
    official = per_turn["env.run"]
    report("the official interpreter, a turn", 1e6 * per_turn["interpreter"], "us")
    report("env.run with agents that do not think, a turn", 1e6 * official, "us")
    report(
        "the engine and both observations, ahead of the interpreter",
        per_turn["interpreter"] / per_turn["engine"],
        "x",
        least=500,
    )
    for first, second in PAIRS:
        report(
            f"{first} v {second}, both thinking, ahead of env.run",
            official / time_matches(first, second),
            "x",
            least=500,
        )
    for first, second in [*PAIRS, ("champion", "hunter")]:
        spent, turns = timed_eval(first, second)
        report(
            f"evo eval {first} v {second}, start-up included, ahead of env.run",
            official * turns / spent,
            "x",
            least=300,
        )
    report(
        "training, networks and breeding included, ahead of env.run",
        official * training_turns_per_second(),
        "x",
        least=400,
    )


def timed_eval(first: str, second: str) -> tuple[float, float]:
    """Seconds, and turns played."""
    started = time.perf_counter()
    arguments = [f"crawl:{first}", "--opponent", f"crawl:{second}", "--games", "10000", "--workers", "1", "--json"]
    result = json.loads(subprocess.check_output([*EVO, "eval", *arguments], stderr=subprocess.DEVNULL))
    return time.perf_counter() - started, result["games"] * result["mean_moves"]


def training_turns_per_second() -> float:
    """Ten generations from the champion, with breeding, validation and checkpoints in the time."""
    turns, play = [], CrawlPlay.play

    def counting(game: CrawlPlay, players: Player, fixtures: Fixtures) -> np.ndarray:
        results = play(game, players, fixtures)
        turns.append(results[..., game.metrics.index(MOVES)].sum())
        return results

    with mock.patch.object(CrawlPlay, "play", counting):
        run = evo.train("crawl", generations=10, settings={"start_from": "crawl:champion"}, workers=1, progress=False)
    return sum(turns) / run.seconds
