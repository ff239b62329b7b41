"""The classic Snake job on evosax and JAX, 10,000 genomes: the fastest peer found on a CPU.

Games step under jit and vmap, and live games are repacked every 50 moves, which is
several times faster than one while_loop. Needs `pip install evosax`.
Usage: python snake_evosax.py [GENERATIONS] [article|rays] [HIDDEN...]
Prints the median seconds per generation, which leaves compilation out, as JSON.
"""

import json
import sys
import time
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
from evosax.algorithms.population_based.base import Params, PopulationBasedAlgorithm, State

SIZE, FIFTH = 10_000, 2_000
DX, DY, CELLS = jnp.array([1, 0, -1, 0]), jnp.array([0, 1, 0, -1]), jnp.arange(100)
SENSORS = sys.argv[2] if len(sys.argv) > 2 else "article"
LAYERS = list(pairwise([4 if SENSORS == "article" else 28, *(map(int, sys.argv[3:] or [8])), 4]))
GENES = sum(inputs * outputs for inputs, outputs in LAYERS)
RAY_X, RAY_Y = jnp.array([1, 1, 0, -1, -1, -1, 0, 1]), jnp.array([0, 1, 1, 1, 0, -1, -1, -1])


def fresh(key, count):
    return jax.random.uniform(key, (count, GENES), minval=-1000, maxval=1000)


class EliteGA(PopulationBasedAlgorithm):
    @property
    def _default_params(self):
        return Params()

    def _init(self, key, params):
        return State(
            population=jnp.zeros((SIZE, GENES)),
            fitness=jnp.zeros(SIZE),
            best_solution=jnp.zeros(GENES),
            best_fitness=jnp.inf,
            generation_counter=0,
        )

    def _ask(self, key, state, params):
        pick, cross, refill = jax.random.split(key, 3)
        ranked = state.population[jnp.argsort(state.fitness)[: 2 * FIFTH]]
        elite, mate = jax.random.randint(pick, (2, FIFTH), 0, FIFTH)
        children = jnp.where(jax.random.bernoulli(cross, 0.5, (FIFTH, GENES)), ranked[elite], ranked[FIFTH + mate])
        return jnp.concatenate([ranked[:FIFTH], children, fresh(refill, SIZE - 2 * FIFTH)]), state

    def _tell(self, key, population, fitness, state, params):
        return state.replace(population=population, fitness=fitness)


def mix(x):
    x = (x ^ (x >> 16)) * jnp.uint32(0x7FEB352D)
    x = (x ^ (x >> 15)) * jnp.uint32(0x846CA68B)
    return x ^ (x >> 16)


def place_food(life, seed, moves):
    """The free cell with the highest hash; its index rides in the low seven bits."""
    salt = mix(seed + moves.astype(jnp.uint32) * jnp.uint32(0x9E3779B9))
    cells = CELLS.astype(jnp.uint32)
    hashes = (mix(salt + cells) & jnp.uint32(0xFFFFFF80)) | cells
    return (jnp.max(jnp.where(life == 0, hashes, 0)) & 127).astype(jnp.int32)


def reset(seed):
    life, zero = jnp.zeros(100, jnp.int8).at[50:53].set(jnp.int8([1, 2, 3])), jnp.int32(0)
    food = place_food(life, seed, zero)
    return dict(life=life, head=zero + 52, heading=zero, food=food, score=zero, moves=zero, live=True, seed=seed)


def sense(game, x, y):
    food, heading = game["food"], game["heading"]
    if SENSORS == "article":
        return jnp.stack([DX[heading], DY[heading], jnp.sign(food % 10 - x), jnp.sign(food // 10 - y)])
    reach = jnp.arange(1, 10)
    xs, ys = x + RAY_X[:, None] * reach, y + RAY_Y[:, None] * reach
    inside, cells = (xs >= 0) & (xs < 10) & (ys >= 0) & (ys < 10), jnp.clip(ys * 10 + xs, 0, 99)
    wall, body = 1 / (1 + inside.sum(1)), ((inside & (game["life"][cells] > 0)) / reach).max(1)
    return jnp.concatenate([wall, body, (inside & (cells == food)).any(1), jnp.arange(4) == heading])


def step(genome, game):
    x, y, food = game["head"] % 10, game["head"] // 10, game["food"]
    values, gene = sense(game, x, y).astype(jnp.float32), 0
    for inputs, outputs in LAYERS:
        values = (values[:, None] * genome[gene : gene + inputs * outputs].reshape(inputs, outputs)).sum(0)
        gene += inputs * outputs
    outputs = jnp.abs(values)
    xs, ys = x + DX, y + DY
    targets = jnp.clip(ys * 10 + xs, 0, 99)
    free = (xs >= 0) & (xs < 10) & (ys >= 0) & (ys < 10) & (game["life"][targets] == 0)
    heading = jnp.argmax(jnp.where(free, outputs, -jnp.inf))
    moved, head = game["live"] & free.any(), targets[heading]
    ate = moved & (head == food)
    score, moves = game["score"] + ate, game["moves"] + game["live"]
    aged = jnp.maximum(game["life"] - (~ate).astype(jnp.int8), 0)
    life = jnp.where(head == CELLS, (score + 3).astype(jnp.int8), aged)
    food = jnp.where(ate, place_food(life, game["seed"], moves), food)
    live = moved & (moves < 2500) & ~((moves > 500) & (score < 10)) & (score < 97)
    return dict(
        life=life, head=head, heading=heading, food=food, score=score, moves=moves, live=live, seed=game["seed"]
    )


start = jax.jit(lambda key: jax.vmap(reset)(jax.random.bits(key, (SIZE,), jnp.uint32)))
advance = jax.jit(lambda genomes, games: jax.lax.fori_loop(0, 50, lambda _, g: jax.vmap(step)(genomes, g), games))


def play(genomes, key):
    genomes, games = np.asarray(genomes), {name: np.array(value) for name, value in start(key).items()}
    while count := (live := np.flatnonzero(games["live"])).size:
        batch = -(-count // 1024) * 1024 if count > 1024 else max(64, 1 << (count - 1).bit_length())
        rows = np.resize(live, min(SIZE, batch))
        after = advance(genomes[rows], {name: value[rows] for name, value in games.items()})
        for name, value in games.items():
            value[live] = np.asarray(after[name])[:count]
    return games["score"], games["moves"]


def main(generations=20):
    ga, key = EliteGA(SIZE, jnp.zeros(GENES)), jax.random.key(0)
    params, seconds = ga.default_params, []
    state = ga.init(key, fresh(key, SIZE), jnp.zeros(SIZE), params)
    for _ in range(generations):
        started = time.perf_counter()
        key, ask, games, tell = jax.random.split(key, 4)
        genomes, state = ga.ask(ask, state, params)
        score, moves = play(genomes, games)
        state, _ = ga.tell(tell, genomes, jnp.asarray(moves / 4096 - score, jnp.float32), state, params)
        jax.block_until_ready(state)
        seconds.append(time.perf_counter() - started)
    print(json.dumps({"seconds_per_generation": float(np.median(seconds)), "moves_last_generation": int(moves.sum())}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
