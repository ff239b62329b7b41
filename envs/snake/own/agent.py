"""The agent of a network with a user's sensors. They run as Python here, so a debugger can stop in them."""

from collections.abc import Sequence

from envs.snake.agent import NeuralAgent
from envs.snake.own.view import Sense, sensed
from envs.snake.players.neural import UNDECIDED
from envs.snake.rules import Board, Snake
from genomes.network import Network


class OwnSensorsAgent(NeuralAgent):
    def __init__(self, board: Board, sense: Sense, network: Network, genome: Sequence[float]) -> None:
        super().__init__(board, "own", network, genome)
        self.sense = sense

    def choose(self, snake: Snake) -> int:
        while (direction := self.ask(snake)) == UNDECIDED:
            self.answer()
        return direction

    def ask(self, snake: Snake) -> int:
        direction = super().ask(snake)
        if direction == UNDECIDED:
            is_scoring, self.mind.is_scoring = self.mind.is_scoring, 0  # no question is left open if the sensors raise
            self.brain.neurons[: self.network.inputs] = sensed(self.sense, snake, self.network.inputs).tolist()
            self.mind.is_scoring = is_scoring
        return direction
