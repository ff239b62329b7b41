"""A run's champions as they came, within a bounded size."""

from collections.abc import Mapping

import numpy as np

MOST_BYTES, FEWEST = 4_000_000, 3


class Reigns:
    """For each champion that is kept: its genome, and the first and the last generation after which it reigned."""

    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        self.genomes = list(stored.get("genomes", ()))
        self.spans: list[list[int]] = stored["generations"].tolist() if stored else []

    def record(self, generation: int, champion: np.ndarray) -> None:
        if self.genomes and np.array_equal(champion, self.genomes[-1]):
            self.spans[-1][1] = generation
            return
        self.genomes.append(champion.copy())
        self.spans.append([generation, generation])
        if len(self.genomes) > max(FEWEST, MOST_BYTES // champion.nbytes):
            # The one goes whose neighbours are closest on a scale of ratios: the early ones differ most.
            firsts, lasts = np.transpose(self.spans)
            place = 1 + int((firsts[2:] / lasts[:-2]).argmin())
            del self.genomes[place], self.spans[place]

    def after(self, generation: int) -> np.ndarray | None:
        reigning = (first <= generation <= last for first, last in self.spans)
        return next((genome for genome, is_it in zip(self.genomes, reigning, strict=True) if is_it), None)

    def nearest(self, generation: int) -> int:
        """Of the generations whose champion is kept."""
        return min((end for span in self.spans for end in span), key=lambda end: abs(end - generation))

    def arrays(self) -> dict[str, np.ndarray]:
        return {"genomes": np.array(self.genomes), "generations": np.array(self.spans)} if self.spans else {}
