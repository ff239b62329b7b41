"""A car in a valley, too weak to drive straight up the hill (Moore, 1990)."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from envs.control.common import back_none_or_forth, clamp
from envs.game.base import Game
from genomes.jit.maths import cos, tanh

LEFT_WALL, RIGHT_END, MOST_SPEED, GRAVITY = -1.2, 0.6, 0.07, 0.0025
PRIZE, FUEL_COST = 100.0, 0.1


class MountainCar(Game):
    inputs, outputs, max_steps = 2, 3, 200
    input_names = ("place", "speed")
    output_names: ClassVar[Sequence[str]] = ("back", "coast", "forth")
    engine, flag = 0.001, 0.5

    place: float
    speed: float

    def reset(self) -> None:
        self.place = self.random(-0.6, -0.4)

    def observe(self, inputs: np.ndarray) -> None:
        inputs[0], inputs[1] = self.place, self.speed

    def drive(self, throttle: float) -> None:
        speed = clamp(self.speed + (throttle * self.engine - GRAVITY * cos(3 * self.place)), MOST_SPEED)
        self.place = min(max(self.place + speed, LEFT_WALL), RIGHT_END)
        self.speed = max(speed, 0.0) if self.place == LEFT_WALL else speed
        self.done = (self.place >= self.flag) & (self.speed >= 0)

    def step(self, outputs: np.ndarray) -> None:
        self.drive(back_none_or_forth(outputs))
        self.score -= 1


class MountainCarContinuous(MountainCar):
    outputs, max_steps = 1, 999
    output_names = ("throttle",)
    engine, flag = 0.0015, 0.45

    def step(self, outputs: np.ndarray) -> None:
        throttle = tanh(outputs[0])
        self.drive(throttle)
        self.score += PRIZE * self.done - FUEL_COST * throttle**2
