"""A car with ray sensors learns to race round a track that it has never seen: each seed bends another.

Usage: python scripts/car.py [RUN.h5]
"""

import math
import sys

import evo
from evo.math import cos, sin, tanh

RAYS = (-1.2, -0.5, 0.0, 0.5, 1.2)  # angles from the heading
RAY_STEP, RAY_STEPS = 0.03, 16
DRAG, ENGINE, STEERING = 0.05, 0.002, 0.15


class Car(evo.Game):
    inputs, outputs, max_steps = len(RAYS) + 1, 2, 400

    road_width: float = 0.2

    bends: evo.array(float, 4)  # the road's middle lies 1 from the centre, plus these waves
    x: float
    y: float
    heading: float
    speed: float
    crashed: evo.Metric

    def reset(self):
        for wave in range(4):
            self.bends[wave] = self.random(-0.14, 0.14)
        self.x, self.heading = self.middle(1.0, 0.0), math.pi / 2

    def middle(self, east, north):
        """How far the road is from the centre, in the direction of this unit vector."""
        cos2, sin2 = east * east - north * north, 2 * east * north
        cos3, sin3 = cos2 * east - sin2 * north, sin2 * east + cos2 * north
        return 1 + self.bends[0] * cos2 + self.bends[1] * sin2 + self.bends[2] * cos3 + self.bends[3] * sin3

    def is_road(self, x, y):
        distance = math.sqrt(x * x + y * y) + 1e-9
        return abs(distance - self.middle(x / distance, y / distance)) < self.road_width / 2

    def ray(self, angle):
        """How far the road goes on in that direction."""
        east, north = cos(self.heading + angle), sin(self.heading + angle)
        for step in range(1, RAY_STEPS):
            reach = step * RAY_STEP
            if not self.is_road(self.x + reach * east, self.y + reach * north):
                return reach
        return RAY_STEPS * RAY_STEP

    def observe(self, inputs):
        for index, angle in enumerate(RAYS):
            inputs[index] = self.ray(angle)
        inputs[-1] = self.speed

    def step(self, outputs):
        self.heading += STEERING * tanh(outputs[0])
        self.speed += ENGINE * (1 + tanh(outputs[1])) - DRAG * self.speed
        east, north = self.speed * cos(self.heading), self.speed * sin(self.heading)
        self.score += (self.x * north - self.y * east) / (self.x**2 + self.y**2) / math.tau  # laps
        self.x += east
        self.y += north
        self.done = not self.is_road(self.x, self.y)
        self.crashed = self.done

    def draw(self, canvas):
        canvas.view(-1.6, -1.6, 1.6, 1.6)
        ways = [(cos(turn * math.tau / 90), sin(turn * math.tau / 90)) for turn in range(90)]
        for side, colour in ((0.5, "lightgrey"), (-0.5, "white")):
            reaches = [self.middle(*way) + side * self.road_width for way in ways]
            canvas.polygon([(reach * x, reach * y) for reach, (x, y) in zip(reaches, ways, strict=True)], colour)
        for angle in RAYS:
            reach, way = self.ray(angle), self.heading + angle
            canvas.line(self.x, self.y, self.x + reach * cos(way), self.y + reach * sin(way), "orange", 1)
        canvas.circle(self.x, self.y, 0.04, "crimson")


if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/car.h5"
    run = evo.train(Car, settings={"algorithm.name": "cma", "algorithm.sigma": 0.5, "training.games": 8}, out=out)
    print(f"Drives {run.test['mean_score']:.1f} laps, and crashes in {run.test['mean_crashed']:.0%} of fresh games")
    print("Wrote", evo.watch(run, out=run.path.with_suffix(".gif"), frames=200))
