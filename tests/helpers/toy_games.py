"""Small games of a user's own."""

import math

import numpy as np

import evo

PRIZES = [[1, 2.5], [3, 4]]


def distance(one, other=0.0):
    return math.sqrt((one - other) ** 2)


def triangle(number):
    return 0 if number == 0 else number + triangle(number - 1)


class Kitchen(evo.Game):
    """Uses a little of all that a game may: each kind of field, tables, helpers, loops, and games of any length."""

    inputs, outputs, max_steps = 3, 2, 40
    side = 2

    drift: float = 0.1
    lives: int = 2
    Lucky: bool = True
    place: float
    visits: evo.array(int, 2, 2)
    seen: evo.array(bool, 3)
    trail: evo.array(float, 3)
    coins: evo.Metric

    @property
    def cell(self):
        return int(self.place > 0)

    @staticmethod
    def half(value):
        return value / 2

    def reset(self):
        self.place = self.random(-1, 1)
        self.done = self.random() < 0.1

    def nudge(self, push, scale=1.0):
        self.place += scale * evo.math.tanh(push) + self.drift * self.random()

    def observe(self, inputs):
        inputs[:] = self.trail
        inputs[0] = self.place

    def step(self, outputs):
        choice = np.argmax(outputs)
        self.nudge(outputs[0], scale=self.half(1))
        self.visits[self.cell, choice] += 1
        self.trail = np.array([0.0, self.place, self.trail[1]])
        self.seen[choice] = True
        while distance(self.place) > self.side:
            self.place -= math.copysign(1, self.place)
            self.lives -= 1
        self.coins += PRIZES[self.cell][choice] * self.Lucky + self.seen.sum() + triangle(self.visits.max() % 3)
        self.score += 1 - distance(self.place)
        self.done = self.lives <= 0

    @evo.bot
    def homing(self, outputs):
        outputs[0] = -self.place

    def draw(self, canvas):
        canvas.view(-2, 0, 2, 1)
        canvas.circle(self.place, self.random(), 0.1)


class Nim(evo.Game):
    """Take one or two; whoever takes the last wins. By chance a player may move twice."""

    inputs, outputs, seats = 3, 1, 2

    again: float = 0.0
    left: int

    def reset(self):
        self.left = int(self.random(4, 12))

    def observe(self, inputs):
        for rest in range(3):
            inputs[rest] = self.left % 3 == rest

    def step(self, outputs):
        self.left -= 2 if outputs[0] > 0 else 1
        self.done = self.left <= 0
        self.score = self.done * (1 - 2 * self.turn)
        if self.random() >= self.again:
            self.turn = 1 - self.turn

    @evo.bot
    def perfect(self, outputs):
        outputs[0] = self.left % 3 == 2

    def draw(self, canvas):
        canvas.text(0.5, 0.5, "|" * self.left)


class Faulty(evo.Game):
    """Goes wrong in the way that `fault` says, in one game in many."""

    inputs, outputs = 2, 1

    fault: int = 0
    is_struck: bool
    spare: float
    cells: evo.array(int, 3)

    def reset(self):
        self.is_struck = self.random() < 0.05

    def strikes(self, fault):
        return self.is_struck and self.fault == fault

    def observe(self, inputs):
        inputs[2 * self.strikes(1)] = 1
        if not self.strikes(2):
            inputs[1] = math.inf if self.strikes(3) else 0

    def step(self, outputs):
        self.cells[3 * self.strikes(4)] = 1
        self.spare = math.inf * 0 if self.strikes(5) else 0
        self.score = 1 // (1 - self.strikes(6))
        while self.strikes(7):
            self.score += 1
        if self.strikes(8):
            raise ValueError("my own check")
        self.done = not self.strikes(9)


def xor(policy, seed):
    answers = np.array([policy([one, other])[0] for one in (0, 1) for other in (0, 1)])
    return {"score": -((answers - [0, 1, 1, 0]) ** 2).sum(), "right": ((answers > 0.5) == [0, 1, 1, 0]).sum()}


def recall(policy, seed):
    """Shows a sign once, and asks for it three blank steps later."""
    sign = np.random.default_rng(seed).choice([-1, 1])
    for shown in (sign, 0, 0, 0):
        (answer,) = policy([shown])
    return float(answer * sign > 0)
