"""NEAT as a user of neat-python would run it, on every core: Gymnasium's CartPole, or a plain Python Snake with rays.

Usage: python neat_python.py cartpole|snake POPULATION GAMES GENERATIONS
Prints the seconds and the moves of a mean generation, as JSON.
"""

import json
import os
import random
import sys
import tempfile
import time
from collections import deque
from multiprocessing import Pool
from pathlib import Path

import gymnasium
import neat

GAME, (POPULATION, GAMES, GENERATIONS) = sys.argv[1], map(int, sys.argv[2:])
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
RAYS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
BOARD = {(row, column) for row in range(10) for column in range(10)}
POLE = gymnasium.make("CartPole-v1")
NUMBER = dict(
    init_mean=0, init_stdev=1, max_value=30, min_value=-30, mutate_power=0.5, mutate_rate=0.8, replace_rate=0.1
)
SETTINGS = {
    "NEAT": dict(
        fitness_criterion="max",
        fitness_threshold=0,
        no_fitness_termination=True,
        pop_size=POPULATION,
        reset_on_extinction=True,
        seed=0,
    ),
    "DefaultGenome": {
        **dict(zip(("num_inputs", "num_outputs"), (4, 2) if GAME == "cartpole" else (28, 4), strict=True)),
        **dict(num_hidden=0, feed_forward=True, initial_connection="full_direct"),
        **dict(activation_default="tanh", activation_options="tanh", activation_mutate_rate=0),
        **dict(aggregation_default="sum", aggregation_options="sum", aggregation_mutate_rate=0),
        **dict(conn_add_prob=0.5, conn_delete_prob=0, node_add_prob=0.2, node_delete_prob=0),
        **dict(compatibility_disjoint_coefficient=1, compatibility_weight_coefficient=0.5),
        **dict(enabled_default=True, enabled_mutate_rate=0.01),
        **{f"{part}_{name}": value for part in ("weight", "bias") for name, value in NUMBER.items()},
        **{f"response_{name}": 0 for name in NUMBER},
        **dict(response_init_mean=1, response_max_value=1),
    },
    "DefaultSpeciesSet": dict(compatibility_threshold=3),
    "DefaultStagnation": dict(species_fitness_func="max", max_stagnation=15, species_elitism=2),
    "DefaultReproduction": dict(elitism=1, survival_threshold=0.2),
}


def cartpole(network, seed):
    observation, moves, is_over = POLE.reset(seed=seed)[0], 0, False
    while not is_over:
        left, right = network.activate(observation.tolist())
        observation, _, terminated, truncated, _ = POLE.step(int(right > left))
        moves, is_over = moves + 1, terminated or truncated
    return moves, moves


def rays(head, taken, food, heading):
    inputs = []
    for down, across in RAYS:
        distance, body, sees_food = 1, 0, False
        while (cell := (head[0] + distance * down, head[1] + distance * across)) in BOARD:
            body, sees_food = body or (cell in taken) / distance, sees_food or cell == food
            distance += 1
        inputs += [1 / distance, body, sees_food]
    return inputs + [heading == direction for direction in range(4)]


def snake(network, seed):
    rng, body = random.Random(seed), deque([(5, 2), (5, 1), (5, 0)])
    taken, heading, score, moves = set(body), 0, 0, 0
    food = rng.choice(sorted(BOARD - taken))
    while moves < 2500 and not (moves > 500 and score < 10) and score < 96:
        outputs, moves = network.activate(rays(body[0], taken, food, heading)), moves + 1
        cells = [(body[0][0] + down, body[0][1] + across) for down, across in MOVES]
        if not (free := [way for way in range(4) if cells[way] in BOARD and cells[way] not in taken]):
            break
        heading = max(free, key=outputs.__getitem__)
        body.appendleft(cells[heading])
        taken.add(body[0])
        if body[0] == food:
            score, food = score + 1, rng.choice(sorted(BOARD - taken))
        else:
            taken.remove(body.pop())
    return score, moves


def play(genome, config, first_seed):
    network = neat.nn.FeedForwardNetwork.create(genome, config)
    games = [(cartpole if GAME == "cartpole" else snake)(network, first_seed + game) for game in range(GAMES)]
    return [sum(column) for column in zip(*games, strict=True)]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        lines = [
            line
            for name, table in SETTINGS.items()
            for line in (f"[{name}]", *map("{0[0]} = {0[1]}".format, table.items()))
        ]
        Path(scratch, "config").write_text("\n".join(lines))
        kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
        config = neat.Config(*kinds, str(Path(scratch, "config")))
    population, moves = neat.Population(config), []

    def evaluate(genomes, _):
        jobs = [(genome, config, GAMES * population.generation) for _, genome in genomes]
        for (_, genome), (score, made) in zip(genomes, pool.starmap(play, jobs), strict=True):
            genome.fitness = score / GAMES
            moves.append(made)

    with Pool(len(os.sched_getaffinity(0))) as pool:
        started = time.perf_counter()
        population.run(evaluate, GENERATIONS)
        seconds = time.perf_counter() - started
    print(
        json.dumps({"seconds_per_generation": seconds / GENERATIONS, "moves_per_generation": sum(moves) / GENERATIONS})
    )


if __name__ == "__main__":
    main()
