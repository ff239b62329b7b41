"""Snake as a training task."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from envs.settings import AnyCase, Blueprint, Table
from envs.snake.matches import METRICS, MOVES, SCORE, play_genomes
from envs.snake.players.neural import new_neural
from envs.snake.rules import MAX_SIDE, MIN_SIDE, START_LENGTH, Board, new_snake
from envs.snake.sensors import SHAPES, VERSION
from envs.task import Task, compiled_inputs
from genomes.forward import new_brain

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Moves = Annotated[PositiveInt, Field(le=10**12)]


class Settings(Table):
    name: str = "snake"
    mode: Annotated[Literal["classic", "simple"], AnyCase] = "classic"
    rows: Side = 10
    columns: Side = 10
    sensors: Annotated[Literal["article", "rays", "moves"], AnyCase] = "article"
    max_moves: Moves | None = None
    slow_moves: Moves | None = None
    slow_score: Annotated[NonNegativeInt, Field(le=MAX_SIDE**2)] = 10
    miss_penalty: Annotated[float, Field(ge=0, le=1e9)] = 0

    @property
    def board(self) -> Board:
        return Board(self.rows, self.columns, self.mode == "classic")

    @property
    def interface(self) -> dict[str, str | int]:
        return {"sensors": self.sensors, "version": VERSION}


class SnakeTask(Task):
    """Ranks by score, then by fewer moves; or, with a `miss_penalty`, by one cost that trades the two off."""

    compiled = True

    def __init__(self, settings: Settings, blueprint: Blueprint) -> None:
        self.settings, self.blueprint, self.interface = settings, blueprint, settings.interface
        self.networks = {"policy": blueprint.network(*SHAPES[settings.sensors])}
        self.metrics = (*METRICS, "cost") if settings.miss_penalty else METRICS
        self.objectives = {"cost": -1.0} if settings.miss_penalty else {"score": 1.0, "moves": -1.0}

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        settings, results = self.settings, np.empty((len(genomes), len(seeds), len(self.metrics)))
        snake, neural = new_snake(settings.board), new_neural(settings.sensors)
        snake.max_moves = settings.max_moves or snake.max_moves
        slow_cut = (settings.slow_moves or max(500, 5 * settings.rows * settings.columns), settings.slow_score)
        play_genomes(
            snake, neural, new_brain(self.networks["policy"]), *compiled_inputs(self, genomes, seeds), slow_cut, results
        )
        if settings.miss_penalty:
            missed = settings.rows * settings.columns - START_LENGTH - results[..., SCORE]
            results[..., -1] = results[..., MOVES] + settings.miss_penalty * missed
        return results

    def for_testing(self) -> "SnakeTask":
        return SnakeTask(self.settings.model_copy(update={"max_moves": None, "slow_score": 0}), self.blueprint)
