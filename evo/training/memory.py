"""Refuses at once a run that would not fit in memory."""

import psutil

from envs.fixtures import FIXTURE
from evo.config import Config
from evo.training.contest import Contest
from genomes import InputError, gene_count

COPIES_OF_RESULTS = 3  # the workers', the gathered one, and each seed's games taken together


def check_memory(config: Config, contest: Contest, algorithm: type) -> None:
    population, genes = config.population, gene_count(contest.entrant.networks)
    held = algorithm.numbers_held(population, genes) if hasattr(algorithm, "numbers_held") else 5 * population * genes
    per_result = 8 * COPIES_OF_RESULTS * len(contest.metrics)

    def for_games(players: int, seeds: int) -> int:
        return seeds * contest.schedule.games_per_seed * (players * per_result + 2 * FIXTURE.itemsize)

    contenders = min(config.validation.contenders, population)
    needs = {
        f"A population of {population:,} with {genes:,} genes": (8 * held, "the population or the network's size"),
        "Training": (8 * held + for_games(population, config.training.games), "the population or training.games"),
        "Validation": (
            8 * held + for_games(contenders, config.validation.games),
            "validation.contenders or validation.games",
        ),
    }
    available = psutil.virtual_memory().available
    for what, (needed, settings) in needs.items():
        if needed > available:
            raise InputError(
                f"{what} needs about {needed >> 20:,} MB of memory, and {available >> 20:,} MB are free. "
                f"Lower {settings}."
            )
