"""Finds the scaling that brings a game's inputs, in whatever units, to the size that a network works with."""

from contextlib import suppress

import numpy as np

from envs.play import Play
from evo.seeds import TRAINING, game_seeds
from genomes.network import Networks, Scaling

GAMES, MOST_STEPS = 64, 200
ENOUGH_SAMPLES, FEWEST_GAMES = 2000, 8
CHANGE_OF_MIND = 0.2  # the chance, at each step, of new outputs: a player that dithers goes nowhere
FARTHEST = 4.0  # from zero that a rare value is put
ROOMY_INPUTS = 32  # more would saturate a neuron between them, so each is made smaller


class Enough(BaseException):
    """Leaves a game that has shown enough. It is no `Exception`, so the game's own handlers let it through."""


class Explorer:
    """Stands in for a policy. It plays at random, and notes the inputs."""

    def __init__(self, ends: tuple[int, int], seed: int) -> None:
        self.seen: list[np.ndarray] = []
        self._ends, self._rng = ends, np.random.default_rng([seed, *b"explorer"])

    def act(self, inputs: np.ndarray) -> np.ndarray:
        if len(self.seen) == MOST_STEPS:
            raise Enough
        if not self.seen or self._rng.random() < CHANGE_OF_MIND:
            self._outputs = self._rng.standard_normal(self._ends[1])
        self.seen.append(np.array(inputs, np.float64))
        return self._outputs.copy()

    __call__ = act

    def reset(self) -> None:
        """It has nothing to forget."""


def scaled(play: Play) -> Networks:
    """The game's networks, with the scaling for what it shows in some training games.

    These depend on nothing but the game, so every run on it gets the same, and can take another's genomes.
    """
    ((name, network),) = play.networks.items()
    samples: list[np.ndarray] = []
    for count, seed in enumerate(game_seeds(0, TRAINING, GAMES).tolist(), 1):
        explorer = Explorer((network.inputs, network.outputs), seed)
        with suppress(Enough):
            play.try_out(explorer, seed)
        samples += [each for each in explorer.seen if each.shape == (network.inputs,) and np.isfinite(each).all()]
        if count >= FEWEST_GAMES and len(samples) >= ENOUGH_SAMPLES:
            break
    return {name: network.replace(scaling=scaling_for(np.array(samples)) if samples else None)}


def scaling_for(samples: np.ndarray) -> Scaling:
    """Each input gets a mean of 0 and a deviation of 1. Flags and signs are left as they are."""
    offsets = samples.mean(axis=0)
    sizes = np.maximum(samples.std(axis=0), np.abs(samples - offsets).max(axis=0) / FARTHEST)
    is_constant, is_flag = np.ptp(samples, axis=0) == 0, np.isin(samples, (-1, 0, 1)).all(axis=0)
    offsets[is_flag], sizes[is_flag] = 0.0, 1.0
    # An input that never moved may yet do so, as a picture's dark corner does. It is taken to be like the others.
    usual_size = np.median(sizes[~is_constant]) if not is_constant.all() else 1.0
    sizes[is_constant] = np.maximum(np.abs(offsets[is_constant]), max(1.0, usual_size))
    crowd = np.mean(((samples - offsets) / sizes) ** 2, axis=0).sum()
    factors = 1 / (sizes * np.sqrt(max(1.0, crowd / ROOMY_INPUTS)))
    return Scaling(tuple(offsets.tolist()), tuple(factors.tolist()))
