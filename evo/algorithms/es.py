"""OpenAI's evolution strategy (Salimans, Ho, Chen, Sidor and Sutskever, 2017). Its cost is linear in the weights."""

from typing import Annotated

import numpy as np
from pydantic import Field

from evo.algorithms.base import Share, Size, State, stored
from evo.algorithms.results import Results, shared_ranks
from genomes import InputError

MOMENTUM, VARIANCE_MOMENTUM, EPSILON = 0.9, 0.999, 1e-8  # Adam's
LEAST_SHARE = 0.1  # of sigma and of the learning rate, however long they decay
BYTES_KEPT = 2_000_000  # of the last generation, in a checkpoint: the search needs none of it


class Es:
    team = 2  # a mirrored pair says nothing unless both halves play the same games

    def __init__(
        self,
        population: int,
        genes: int,
        *,
        sigma: Size = 0.2,
        learning_rate: Size = 0.1,
        decay: Annotated[float, Field(gt=0, le=1)] = 0.998,
        weight_decay: Share = 0.005,
    ) -> None:
        if population < 2:
            raise InputError("A population of 1 is too small to breed: the evolution strategy needs a mirrored pair.")
        self.population, self.genes = population, genes
        self.sigma, self.learning_rate, self.decay, self.weight_decay = sigma, learning_rate, decay, weight_decay
        self.rows_kept = max(1, BYTES_KEPT // (8 * genes))
        self.mean: np.ndarray | None = None
        self.momentum, self.variance = np.zeros(genes), np.zeros(genes)
        self.steps = 0

    @property
    def _share_left(self) -> float:
        return max(LEAST_SHARE, self.decay**self.steps)

    def start_from(self, genome: np.ndarray) -> None:
        self.mean = genome

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        if self.mean is None:  # not zero, where a network with a hidden layer and its mirror image are one player
            self.mean = rng.normal(0, self.sigma, self.genes)
        genomes = np.empty((self.population, self.genes))
        genomes[-1] = self.mean  # the odd one out, if there is one
        for plus, minus in zip(genomes[0::2], genomes[1::2], strict=False):
            rng.standard_normal(out=plus)
            plus *= self.sigma * self._share_left
            np.subtract(self.mean, plus, out=minus)
            plus += self.mean
        return genomes

    def tell(self, genomes: np.ndarray, results: Results) -> None:
        assert self.mean is not None
        paired = self.population // 2 * 2
        ranks = shared_ranks(results.fitness[:paired]) / (paired - 1) - 0.5  # so that a tie pulls nowhere
        sigma = self.sigma * self._share_left
        leads = ranks[0::2] - ranks[1::2]
        # einsum, unlike BLAS, gives the same bits on any number of threads.
        pull = np.einsum("p,pg->g", leads, genomes[0:paired:2]) - leads.sum() * self.mean
        self._climb(pull / (paired * sigma**2))

    def _climb(self, gradient: np.ndarray) -> None:
        """One step of Adam, with the weight decay kept apart from it."""
        assert self.mean is not None
        rate = self.learning_rate * self._share_left
        self.steps += 1
        self.momentum = MOMENTUM * self.momentum + (1 - MOMENTUM) * gradient
        self.variance = VARIANCE_MOMENTUM * self.variance + (1 - VARIANCE_MOMENTUM) * gradient**2
        direction = self.momentum / (1 - MOMENTUM**self.steps)
        spread = np.sqrt(self.variance / (1 - VARIANCE_MOMENTUM**self.steps))
        self.mean = self.mean + rate * (direction / (spread + EPSILON) - self.weight_decay * self.mean)

    def contenders(self) -> list[np.ndarray | None]:
        return [self.mean]

    def figures(self) -> dict[str, float]:
        return {"sigma": self.sigma * self._share_left}

    def state(self) -> dict[str, np.ndarray | int | None]:
        return {"mean": self.mean, "momentum": self.momentum, "variance": self.variance, "steps": self.steps}

    def restore(self, state: State) -> None:
        self.mean, self.momentum, self.variance = (
            stored(state, name, (self.genes,)) for name in ("mean", "momentum", "variance")
        )
        self.steps = int(stored(state, "steps", ()))
