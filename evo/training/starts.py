"""Several starts of an algorithm, one after another. The best is set aside, and goes on after the last trial."""

from typing import NamedTuple

import numpy as np

from evo.storage.run import Arrays

LEADER = "leader."  # before its names in a run's state


class Leader(NamedTuple):
    """The best start so far, as it stood at the end of its trial."""

    best: np.ndarray  # the genome with which it meets the next start
    population: Arrays
    state: Arrays

    def to_state(self) -> dict[str, np.ndarray]:
        parts = {"population.": self.population, "state.": self.state, "": {"best": self.best}}
        return {LEADER + part + name: array for part, arrays in parts.items() for name, array in arrays.items()}

    @classmethod
    def from_state(cls, state: Arrays) -> "Leader | None":
        if f"{LEADER}best" not in state:
            return None
        return cls(state[f"{LEADER}best"], _under(f"{LEADER}population.", state), _under(f"{LEADER}state.", state))


def _under(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
