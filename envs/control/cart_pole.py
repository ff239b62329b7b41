"""A pole on a cart, which is pushed left or right (Barto, Sutton and Anderson, 1983)."""

import math

import numpy as np

from envs.game.base import Game
from genomes.jit.maths import cos, sin

GRAVITY, PUSH, SECONDS = 9.8, 10.0, 0.02
POLE_MASS, MASS, HALF_POLE = 0.1, 1.1, 0.5
TRACK_END, STEEPEST = 2.4, math.radians(12)


class CartPole(Game):
    inputs, outputs, max_steps = 4, 2, 500
    input_names, output_names = ("place", "speed", "tilt", "spin"), ("push left", "push right")

    place: float
    speed: float
    tilt: float
    spin: float

    def reset(self) -> None:
        self.place, self.speed = self.random(-0.05, 0.05), self.random(-0.05, 0.05)
        self.tilt, self.spin = self.random(-0.05, 0.05), self.random(-0.05, 0.05)

    def observe(self, inputs: np.ndarray) -> None:
        inputs[0], inputs[1], inputs[2], inputs[3] = self.place, self.speed, self.tilt, self.spin

    def step(self, outputs: np.ndarray) -> None:
        push = PUSH if outputs[1] > outputs[0] else -PUSH
        lean, rise = sin(self.tilt), cos(self.tilt)
        drive = (push + POLE_MASS * HALF_POLE * self.spin**2 * lean) / MASS
        inertia = HALF_POLE * (4 / 3 - POLE_MASS * rise**2 / MASS)
        spin_rate = np.divide(GRAVITY * lean - rise * drive, inertia)  # `/` would test for zero, a lane at a time
        self.place += SECONDS * self.speed
        self.speed += SECONDS * (drive - POLE_MASS * HALF_POLE * spin_rate * rise / MASS)
        self.tilt += SECONDS * self.spin
        self.spin += SECONDS * spin_rate
        self.score += 1
        self.done = (abs(self.place) > TRACK_END) | (abs(self.tilt) > STEEPEST)
