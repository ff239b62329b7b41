"""Games written as an `evo.Game`: beside gymnax and evosax, and beside the same game as a function."""

import re
from pathlib import Path

from timing import options, peer, report, train

import evo

TUTORIAL = Path(__file__).resolve().parents[2] / "docs" / "tutorial.md"
PEERS_JOB = {
    **{"population": 256, "training.games": 16, "validation.every": 100, "validation.games": 64},
    **{"algorithm.name": "es", "algorithm.sigma": 0.1, "algorithm.learning_rate": 0.03},
}
AS_A_FUNCTION = """
import random

def play(policy, seed):
    rng = random.Random(seed)
    height, speed, pipe_x, pipe_y = rng.uniform(0.3, 0.7), 0.0, 0.8, rng.uniform(0.25, 0.75)
    for score in range(1, 1001):
        speed = 0.03 if policy([height, speed, pipe_x, pipe_y - height])[0] > 0 else speed - 0.003
        height, pipe_x = height + speed, pipe_x - 0.02
        if (abs(pipe_x) < 0.07 and abs(pipe_y - height) > 0.15) or not 0 < height < 1:
            break
        if pipe_x < -0.1:
            pipe_x, pipe_y = 0.8, rng.uniform(0.25, 0.75)
    return {"score": score, "moves": score}
"""


def steps_per_second(source: str, generations: int, settings: dict[str, object]) -> float:
    """Training's steps over the whole command's time, once its code is compiled."""
    train(source, "--generations", 1, *options(settings))
    seconds, _ = train(source, "--generations", generations, *options(settings))
    run = evo.load_run("run.h5", whole=False)
    return run.config.population * run.config.training.games * run.history["mean_moves"].sum() / seconds


def measure() -> None:
    for preset, identifier, generations in (("pendulum", "Pendulum-v1", 600), ("acrobot", "Acrobot-v1", 900)):
        for width in (8, 32):
            settings = PEERS_JOB | {"network.hidden": [width, width]}
            ours = steps_per_second(preset, generations * 8 // (width + 8) * 2, settings)
            theirs = peer("control_evosax.py", identifier, width, 8)["steps_per_second"]
            report(f"{preset}, {width} wide", ours / 1e6, "M steps/s")
            report(f"{preset}, {width} wide, ahead of gymnax and evosax", ours / theirs, "x", least=3)

    for hidden in ([13, 7], [33, 31]):
        shapes = [{"training.games": games, "population": 4000 // games} for games in (1, 5, 100)]
        rates = [steps_per_second("pendulum", 100, PEERS_JOB | shape | {"network.hidden": hidden}) for shape in shapes]
        report(f"{hidden} on 1, 5 or 100 games: the best rate against the worst", max(rates) / min(rates), "x", most=3)

    game = Path("bird.py")
    game.write_text(re.findall(r"(?s)# flappy.py\n(.*?)```", TUTORIAL.read_text())[0])
    Path("function.py").write_text(AS_A_FUNCTION)
    Path("game.toml").write_text('[task]\nname = "bird:Flappy"')
    Path("function.toml").write_text('[task]\nname = "function:play"\ninputs = 4\noutputs = 1')
    compiled, function = (
        steps_per_second(name, count, {"population": 1000})
        for name, count in (("game.toml", 1000), ("function.toml", 20))
    )
    report("Flappy Bird", compiled / 1e6, "M steps/s")
    report("Flappy Bird, ahead of the same game as a function", compiled / function, "x", least=100)
    game.write_text(
        game.read_text().replace("self.score += 1", f"self.score += {1 + compiled / 1e20}")
    )  # new to the cache
    report("its first generation, after a change to its code", train("game.toml", "--generations", 1)[0], "s", most=10)
    report("its first generation, otherwise", train("game.toml", "--generations", 1)[0], "s", most=2)
