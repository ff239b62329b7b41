"""Snake players for other programs: `agent.act(body, food)`. This is also what `evo export` writes."""

from collections.abc import Sequence
from itertools import pairwise

from envs.snake.players.neural import Neural, choose_neural, ready
from envs.snake.players.scripted import choose_scripted, new_scripted
from envs.snake.rules import DIRECTIONS, START_LENGTH, STRIDE, Board, Snake, cell_at, direction_of, enter, new_snake
from envs.snake.sensors import Atlas
from genomes.errors import InputError
from genomes.forward import Genome, new_brain
from genomes.jit import integers, kernel, new, reals
from genomes.network import Brain, Network

Cell = Sequence[int]


@kernel
def _set_position(snake: Snake, body: list[int], food: int) -> None:
    for index in range(len(body) - 1, -1, -1):
        enter(snake, body[index])
    snake.length, snake.food, snake.heading = len(body), food, direction_of(body[0] - body[1])


@kernel
def _choose(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain, genome: Genome) -> int:
    return choose_neural(snake, neural, atlas, brain, genome)


class SnakeAgent:
    def __init__(self, board: Board) -> None:
        self.board, self._snake = board, new_snake(board)
        self._cells = {
            (row, column): cell_at(row, column) for row in range(board.rows) for column in range(board.columns)
        }

    def act(self, body: Sequence[Cell], food: Cell) -> str:
        """The next move: "right", "down", "left" or "up". Cells are (row, column), and the body is head first."""
        cells, (food_cell,) = self._locate("body", body), self._locate("food", [food])
        if len(cells) < START_LENGTH:
            raise InputError(f"The body must have at least {START_LENGTH} cells; got {len(cells)}.")
        if len(set(cells)) < len(cells):
            raise InputError("The body crosses itself: a cell appears twice.")
        for index, (cell, behind) in enumerate(pairwise(cells)):
            if abs(cell - behind) not in (1, STRIDE):
                raise InputError(f"The body is broken: {tuple(body[index])} and {tuple(body[index + 1])} do not touch.")
        if food_cell in cells:
            raise InputError(f"The food at {tuple(food)} is on the body.")
        _set_position(self._snake, integers(cells), food_cell)
        return DIRECTIONS[self.choose(self._snake)]

    def _locate(self, name: str, places: Sequence[Cell]) -> list[int]:
        try:
            return [self._cells[row, column] for row, column in places]
        except KeyError as error:
            size = f"{self.board.rows}x{self.board.columns}"
            raise InputError(f"The {name} is off the {size} board, at {error.args[0]}.") from None
        except (TypeError, ValueError):
            raise InputError(f"The {name} must be given as (row, column) pairs of whole numbers.") from None

    def choose(self, snake: Snake) -> int:
        raise NotImplementedError

    def reset(self) -> None:
        """Call this between games."""


class NeuralAgent(SnakeAgent):
    def __init__(self, board: Board, sensors: str, network: Network, genome: Sequence[float]) -> None:
        super().__init__(board)
        self.network, self.brain, self.genome = network, new_brain(network), reals(genome, network.precision)
        self.mind, self.atlas = new(Neural), new(Atlas)
        ready(self.mind, sensors, network.stateless)

    def choose(self, snake: Snake) -> int:
        return _choose(snake, self.mind, self.atlas, self.brain, self.genome)

    def reset(self) -> None:
        self.brain = new_brain(self.network)


class ScriptedAgent(SnakeAgent):
    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board)
        self.mind = new_scripted(name, board)

    def choose(self, snake: Snake) -> int:
        return choose_scripted(snake, self.mind)

    def reset(self) -> None:
        self.mind.plan.walked = self.mind.plan.count
