"""Snake players for other programs: `agent.act(body, food)`. This is also what `evo export` writes."""

from collections.abc import Sequence

from envs.snake.players.neural import Neural, choose_neural, hear, pose, ready
from envs.snake.players.scripted import choose_scripted, new_scripted
from envs.snake.positions import Cell, Reader
from envs.snake.rules import DIRECTIONS, Board, Snake, new_snake
from envs.snake.sensors import Atlas
from genomes.forward import Genome, forward, new_brain
from genomes.jit import kernel, new, reals
from genomes.network import Brain, Network


@kernel
def _choose(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain, genome: Genome) -> int:
    return choose_neural(snake, neural, atlas, brain, genome)


@kernel
def _pose(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain) -> int:
    return pose(snake, neural, atlas, brain.neurons)


@kernel
def _answer(neural: Neural, brain: Brain, genome: Genome) -> None:
    hear(neural, brain.neurons, forward(brain, genome))


class SnakeAgent:
    def __init__(self, board: Board) -> None:
        self.board, self._reader = board, Reader(new_snake(board), "body")

    def act(self, body: Sequence[Cell], food: Cell) -> str:
        """The next move: "right", "down", "left" or "up". Cells are (row, column), and the body is head first."""
        self._reader.read(body, food)
        return DIRECTIONS[self.choose(self._reader.snake)]

    def choose(self, snake: Snake) -> int:
        raise NotImplementedError

    def reset(self) -> None:
        """Call this between games."""


class NeuralAgent(SnakeAgent):
    def __init__(self, board: Board, sensors: str, network: Network, genome: Sequence[float]) -> None:
        super().__init__(board)
        self.network, self.brain, self.genome = network, new_brain(network), reals(genome, network.precision)
        self.mind, self.atlas = new(Neural), new(Atlas)
        ready(self.mind, sensors, network.outputs, network.stateless)

    def choose(self, snake: Snake) -> int:
        return _choose(snake, self.mind, self.atlas, self.brain, self.genome)

    def ask(self, snake: Snake) -> int:
        """With `answer`, this is `choose` a step at a time. UNDECIDED leaves a question for the network."""
        return _pose(snake, self.mind, self.atlas, self.brain)

    def answer(self) -> None:
        _answer(self.mind, self.brain, self.genome)

    def reset(self) -> None:
        self.brain, self._reader.snake.food = new_brain(self.network), 0  # any food is then new, and ends its hunger


class ScriptedAgent(SnakeAgent):
    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board)
        self.mind = new_scripted(name, board)

    def choose(self, snake: Snake) -> int:
        return choose_scripted(snake, self.mind)

    def reset(self) -> None:
        self.mind.plan.walked = self.mind.plan.count
