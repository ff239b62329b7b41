"""Gives a stored run the inputs and outputs that its game has gained since. Every genome plays as it did."""

from dataclasses import replace
from pkgutil import resolve_name

import numpy as np

from envs.registry import NOWHERE, UPGRADES
from evo.storage.run import Arrays, Run


def upgraded(run: Run) -> Run:
    upgrade = next((name for interface, name in UPGRADES if run.interface == interface), None)
    if upgrade is None:
        return run
    interface, networks, sources = resolve_name(upgrade)(run.networks)
    genes = len(run.champion)
    places = np.unique(sources, return_index=True)[1][1:]  # of each old gene, after those that are NOWHERE

    def grown(name: str, array: np.ndarray) -> np.ndarray:
        if array.shape[-1:] != (genes,):
            return array
        if run.config.algorithm.name == "cma" and name.rpartition(".")[2] in ("B", "C", "diagD"):
            spread = np.eye(len(sources)) if array.ndim == 2 else np.ones(len(sources))  # as a new search has it
            spread[np.ix_(*[places] * array.ndim)] = array
            return spread
        return np.where(sources == NOWHERE, 0, array[..., sources])

    def all_grown(arrays: Arrays) -> Arrays:
        return {name: grown(name, array) for name, array in arrays.items()}

    return replace(
        run,
        networks=networks,
        interface=interface,
        champion=grown("", run.champion),
        population=all_grown(run.population),
        hall_of_fame=all_grown(run.hall_of_fame),
        champions=all_grown(run.champions),
        state=all_grown(run.state),
    )
