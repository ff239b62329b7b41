"""A pendulum, to be swung up and held there by a motor that is too weak to lift it."""

import math

import numpy as np

from envs.control.common import clamp, wrapped
from envs.game.base import Game
from genomes.jit.maths import cos, sin, tanh

GRAVITY, SECONDS, MOST_TORQUE, MOST_SPIN = 10.0, 0.05, 2.0, 8.0
SPIN_COST, TORQUE_COST = 0.1, 0.001
INERTIA, LEVER = 1 / 3, 1 / 2  # of a rod of unit mass and length, about its end


class Pendulum(Game):
    inputs, outputs, max_steps = 3, 1, 200
    input_names, output_names = ("cos angle", "sin angle", "spin"), ("torque",)

    angle: float  # from upright
    spin: float
    lean: float  # the angle's sine, which is needed twice

    def reset(self) -> None:
        self.angle, self.spin = self.random(-math.pi, math.pi), self.random(-1.0, 1.0)
        self.lean = sin(self.angle)

    def observe(self, inputs: np.ndarray) -> None:
        inputs[0], inputs[1], inputs[2] = cos(self.angle), self.lean, self.spin

    def step(self, outputs: np.ndarray) -> None:
        torque = MOST_TORQUE * tanh(outputs[0])
        self.score -= wrapped(self.angle) ** 2 + SPIN_COST * self.spin**2 + TORQUE_COST * torque**2
        spin_rate = (GRAVITY * LEVER * self.lean + torque) * (1 / INERTIA)
        self.spin = clamp(self.spin + SECONDS * spin_rate, MOST_SPIN)
        self.angle += SECONDS * self.spin
        self.lean = sin(self.angle)
