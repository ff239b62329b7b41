"""The agent of a network with a user's sensors. They run as Python here, so a debugger can stop in them."""

from collections.abc import Sequence

from envs.snake.agent import NeuralAgent
from envs.snake.own.view import Sense, sensed
from envs.snake.players.neural import UNDECIDED, Neural, hear, pose
from envs.snake.rules import Board, Snake
from envs.snake.sensors import Atlas
from genomes.forward import Genome, forward
from genomes.jit import kernel
from genomes.network import Brain, Network


@kernel
def _pose(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain) -> int:
    return pose(snake, neural, atlas, brain.neurons)


@kernel
def _answer(neural: Neural, brain: Brain, genome: Genome) -> None:
    hear(neural, brain.neurons, forward(brain, genome))


class OwnSensorsAgent(NeuralAgent):
    def __init__(self, board: Board, sense: Sense, network: Network, genome: Sequence[float]) -> None:
        super().__init__(board, "own", network, genome)
        self.sense = sense

    def choose(self, snake: Snake) -> int:
        while (direction := _pose(snake, self.mind, self.atlas, self.brain)) == UNDECIDED:
            self.mind.is_scoring, is_scoring = 0, self.mind.is_scoring  # no question is left open if they raise
            self.brain.neurons[: self.network.inputs] = sensed(self.sense, snake, self.network.inputs).tolist()
            self.mind.is_scoring = is_scoring
            _answer(self.mind, self.brain, self.genome)
        return direction
