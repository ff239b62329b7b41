"""Snake with sensors and a fitness of one's own. These sensors are a copy of the built-in rays.

Usage: python scripts/own_snake.py [RUN.h5]
"""

import sys

import evo

RAYS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # clockwise from the right


def rays(snake, inputs):
    for ray, (down, across) in enumerate(RAYS):
        row, column = snake.head
        wall, body, food = 1, 0, False
        while not snake.is_wall(row + down, column + across):
            row, column = row + down, column + across
            body = wall if body == 0 and snake.is_body(row, column) else body
            food |= (row, column) == snake.food
            wall += 1
        inputs[3 * ray] = 1 / wall
        inputs[3 * ray + 1] = 1 / body if body else 0
        inputs[3 * ray + 2] = food
    for direction in range(4):
        inputs[24 + direction] = snake.heading == direction


def fitness(game):
    return game.score**2 - 0.01 * game.moves


if __name__ == "__main__":
    settings = {"task.sensors": rays, "task.inputs": 28, "task.fitness": fitness, "network.hidden": [16]}
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/own-snake.h5"
    run = evo.train("snake-classic-tuned", settings=settings, generations=140, out=out)
    ours, dummy = evo.compare([run, "snake:dummy"])["players"]
    print(f"On fresh games it scores {ours['mean_score']:.1f}, and snake:dummy {dummy['mean_score']:.1f}")
