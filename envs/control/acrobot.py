"""Two links that hang from a bar, with a motor at the elbow alone (Sutton, 1996). The foot must swing above the bar."""

import math

import numpy as np

from envs.control.common import back_none_or_forth, clamp, wrapped
from envs.game.base import Game
from genomes.jit import array
from genomes.jit.maths import cos, sin

GRAVITY, SECONDS = 9.8, 0.2
MOST_SHOULDER_SPIN, MOST_ELBOW_SPIN = 4 * math.pi, 9 * math.pi
# Each link has unit mass, length and moment of inertia, and its centre of mass half way along.
LEVER = 0.5
LINK_INERTIA = 1 + LEVER**2  # about its upper end

State = tuple[float, float, float, float]  # the shoulder's and the elbow's angles, then their spins
Pose = tuple[float, float, float, float]  # the cosine and the sine of each angle, which cost more than all the rest


def _pose(state: State) -> Pose:
    return cos(state[0]), sin(state[0]), cos(state[1]), sin(state[1])


def _rates(state: State, pose: Pose, torque: float) -> State:
    _, _, shoulder_spin, elbow_spin = state
    shoulder_cos, shoulder_sin, elbow_cos, elbow_sin = pose
    bend, stretch = LEVER * elbow_sin, LEVER * elbow_cos
    whole_inertia, shared_inertia = 1 + 2 * (LINK_INERTIA + stretch), LINK_INERTIA + stretch
    lower_weight = GRAVITY * LEVER * (shoulder_sin * elbow_cos + shoulder_cos * elbow_sin)
    weight = GRAVITY * (1 + LEVER) * shoulder_sin + lower_weight
    at_shoulder = bend * elbow_spin * (elbow_spin + 2 * shoulder_spin) - weight
    at_elbow = torque - bend * shoulder_spin**2 - lower_weight
    inverse = np.divide(1.0, whole_inertia * LINK_INERTIA - shared_inertia**2)  # `/` would test for zero
    shoulder_rate = inverse * (LINK_INERTIA * at_shoulder - shared_inertia * at_elbow)
    elbow_rate = inverse * (whole_inertia * at_elbow - shared_inertia * at_shoulder)
    return shoulder_spin, elbow_spin, shoulder_rate, elbow_rate


def _after(state: State, rates: State, seconds: float) -> State:
    return (
        state[0] + seconds * rates[0],
        state[1] + seconds * rates[1],
        state[2] + seconds * rates[2],
        state[3] + seconds * rates[3],
    )


def _rates_at(state: State, torque: float) -> State:
    return _rates(state, _pose(state), torque)


def _runge_kutta(state: State, pose: Pose, torque: float) -> State:
    first = _rates(state, pose, torque)
    second = _rates_at(_after(state, first, SECONDS / 2), torque)
    third = _rates_at(_after(state, second, SECONDS / 2), torque)
    fourth = _rates_at(_after(state, third, SECONDS), torque)
    by_ends = _after(_after(state, first, SECONDS / 6), fourth, SECONDS / 6)
    return _after(_after(by_ends, second, SECONDS / 3), third, SECONDS / 3)


class Acrobot(Game):
    inputs, outputs, max_steps = 6, 3, 500
    input_names = ("cos shoulder", "sin shoulder", "cos elbow", "sin elbow", "shoulder spin", "elbow spin")
    output_names = ("back", "rest", "forth")

    shoulder: float  # from hanging straight down
    elbow: float
    shoulder_spin: float
    elbow_spin: float
    pose = array(float, 4)

    def reset(self) -> None:
        self.move_to((self.random(-0.1, 0.1), self.random(-0.1, 0.1), self.random(-0.1, 0.1), self.random(-0.1, 0.1)))

    def move_to(self, state: State) -> None:
        self.shoulder, self.elbow = wrapped(state[0]), wrapped(state[1])
        self.shoulder_spin, self.elbow_spin = clamp(state[2], MOST_SHOULDER_SPIN), clamp(state[3], MOST_ELBOW_SPIN)
        self.pose[0], self.pose[1], self.pose[2], self.pose[3] = _pose(state)

    def observe(self, inputs: np.ndarray) -> None:
        inputs[0], inputs[1], inputs[2], inputs[3] = self.pose
        inputs[4], inputs[5] = self.shoulder_spin, self.elbow_spin

    def step(self, outputs: np.ndarray) -> None:
        state = self.shoulder, self.elbow, self.shoulder_spin, self.elbow_spin
        pose = self.pose[0], self.pose[1], self.pose[2], self.pose[3]
        self.move_to(_runge_kutta(state, pose, back_none_or_forth(outputs)))
        shoulder_cos, shoulder_sin, elbow_cos, elbow_sin = self.pose
        foot_height = shoulder_sin * elbow_sin - shoulder_cos * (1 + elbow_cos)
        self.done = foot_height > 1
        self.score -= not self.done
