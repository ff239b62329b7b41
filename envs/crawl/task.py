"""Maze Crawler as a training task.

A seed is one map and four games on it: against the baseline, a farmer, a hunter and a past champion.
Successive seeds deal out the variants and the seats in turn.
"""

import copy
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PositiveInt, field_validator

from envs.crawl.bots import variants
from envs.crawl.bots.tactics import new_tactics, read_script
from envs.crawl.diagnostics import Observer, Tally
from envs.crawl.engine.maze import make_maze
from envs.crawl.engine.rules import KINDS, MAX_STEPS
from envs.crawl.engine.world import World, new_world
from envs.crawl.kaggle.game import check_settings
from envs.crawl.matches import Side, new_side, play_match, result_of
from envs.crawl.networks.sensors import CHOICES, CREW_INPUTS, FACTORY_INPUTS, VERSION
from envs.settings import Blueprint, Table
from envs.task import Task, compiled_inputs
from genomes import gene_count
from genomes.jit import inline, kernel, layout, new

FAMILIES = ("baseline", "farmers", "hunters", "champions")
METRICS = ("win_rate", "shaping", "moves", *(f"{family}_win_rate" for family in FAMILIES))
WIN_RATE, SHAPING, MOVES, FIRST_FAMILY = range(4)
INTERFACE = {"sensors": "crawl", "version": VERSION}


class Settings(Table):
    name: str = "crawl"
    crew_hidden: tuple[PositiveInt, ...] = (5,)
    turn_cap: int = Field(MAX_STEPS, ge=1, le=MAX_STEPS)
    farmers: tuple[str, ...] = Field(variants.FARMERS, min_length=1)
    hunters: tuple[str, ...] = Field(variants.HUNTERS, min_length=1)
    truces: tuple[Annotated[int, Field(ge=0, le=MAX_STEPS)], ...] = Field((0,), min_length=1)
    official: dict[str, Any] = Field(default_factory=dict)

    @field_validator("farmers", "hunters")
    @classmethod
    def _are_scripts(cls, scripts: tuple[str, ...]) -> tuple[str, ...]:
        for script in scripts:
            read_script(script)
        return scripts

    @field_validator("official")
    @classmethod
    def _are_official(cls, settings: dict[str, Any]) -> dict[str, Any]:
        check_settings(settings)
        return settings


@inline
def _shaping(world: World, seat: int, result: float) -> float:
    """Orders genomes with equal wins: by how long their losses lasted, then by the tiebreak's margin."""
    margin = (world.energy[seat] - world.energy[1 - seat]) / world.rules.factory_energy
    return (1.0 if result == 1.0 else world.step / world.rules.episode_steps) + 0.1 * margin / (1.0 + abs(margin))


@kernel
def _play_family(
    world: World,
    seat: int,
    side: Side,
    opponent: Side,
    turn_cap: int,
    observer: Observer,
    no_tallies: np.ndarray,
    genomes: np.ndarray,
    family: int,
    results: np.ndarray,
) -> None:
    for index in range(len(genomes)):
        contender = Side(side.mind, side.tactics, side.brains, genomes[index])
        play_match(world, seat, contender, opponent, turn_cap, observer, no_tallies)
        result = result_of(world, seat)
        results[index, FIRST_FAMILY + family] = result
        results[index, WIN_RATE] += result / len(FAMILIES)
        results[index, SHAPING] += _shaping(world, seat, result) / len(FAMILIES)
        results[index, MOVES] += world.step / len(FAMILIES)


class CrawlTask(Task):
    metrics = METRICS
    compiled = True
    interface = INTERFACE

    def __init__(self, settings: Settings, blueprint: Blueprint) -> None:
        crew = blueprint.model_copy(update={"hidden": settings.crew_hidden})
        shapes = [(blueprint, FACTORY_INPUTS), *[(crew, CREW_INPUTS)] * 3]
        self.networks = {
            kind: plan.network(inputs, choices.bit_count())
            for kind, (plan, inputs), choices in zip(KINDS, shapes, CHOICES, strict=True)
        }
        self.settings = settings
        self.objectives = {"win_rate": 1.0, "shaping": 1.0}
        self.rivals = np.zeros((1, gene_count(self.networks)))  # until training names some, one that only waits

    def against(self, rivals: np.ndarray) -> "CrawlTask":
        task = copy.copy(self)
        task.rivals, _ = compiled_inputs(self, rivals, np.zeros(0))
        return task

    def for_testing(self) -> "CrawlTask":
        task = copy.copy(self)
        task.settings = self.settings.model_copy(update={"turn_cap": MAX_STEPS, "truces": (0,)})
        return task

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        genomes, seeds = compiled_inputs(self, genomes, seeds)
        official, networks = self.settings.official, list(self.networks.values())
        world, observer, no_tallies = new_world(official), new(Observer), np.zeros(0, layout(Tally))
        side, rival = (new_side(official, "evolved", {}, networks, self.rivals[0]) for _ in range(2))
        turn_cap = self.settings.turn_cap
        results = np.zeros((len(seeds), len(genomes), len(METRICS)))
        for seed, totals in zip(seeds.tolist(), results, strict=True):
            make_maze(world.maze, world.rules, seed)
            side.tactics.truce = self.settings.truces[seed % len(self.settings.truces)]
            scripts = (
                family[seed % len(family)] for family in (["baseline"], self.settings.farmers, self.settings.hunters)
            )
            opponents = [rival._replace(tactics=new_tactics(*read_script(script))) for script in scripts]
            opponents.append(rival._replace(genome=self.rivals[seed // 2 % len(self.rivals)]))
            for family, opponent in enumerate(opponents):
                seat = (seed + family) % 2
                _play_family(world, seat, side, opponent, turn_cap, observer, no_tallies, genomes, family, totals)
        return results.swapaxes(0, 1)
