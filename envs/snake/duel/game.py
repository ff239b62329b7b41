"""One duel against an agent, a move at a time, for Python code."""

from envs.snake.duel.agent import DuelAgent
from envs.snake.duel.rules import new_duelling_snake, start_duel, step_duel
from envs.snake.game import Position, position_of
from envs.snake.rules import PLAYING, Snake
from genomes.jit import kernel


@kernel
def _start(first: Snake, second: Snake, seed: int) -> None:
    start_duel(first, second, seed)


@kernel
def _step(first: Snake, second: Snake, direction: int, other_direction: int) -> None:
    step_duel(first, second, direction, other_direction)


class Duel:
    """From the first seat."""

    def __init__(self, opponent: DuelAgent, seed: int) -> None:
        self.opponent = opponent
        self.snake, self.rival = new_duelling_snake(opponent.board), new_duelling_snake(opponent.board)
        opponent.reset()
        _start(self.snake, self.rival, seed)

    @property
    def done(self) -> bool:
        return bool(self.snake.status != PLAYING)

    def step(self, direction: int) -> None:
        _step(self.snake, self.rival, int(direction), self.opponent.choose(self.rival, self.snake))

    def position(self) -> Position:
        return position_of(self.snake)._replace(rival=position_of(self.rival).body)
