"""A duellist for other programs: `agent.act(body, food, rival)`. This is also what `evo export` writes."""

from collections.abc import Sequence

from envs.snake.duel.players import choose_in_duel, new_duellist
from envs.snake.duel.rules import new_duelling_snake
from envs.snake.positions import Cell, Reader
from envs.snake.rules import DIRECTIONS, Board, Snake
from genomes.errors import InputError
from genomes.forward import new_brain
from genomes.network import Network


class DuelAgent:
    def __init__(self, board: Board, style: str, network: Network, genome: Sequence[float]) -> None:
        self._ours = Reader(new_duelling_snake(board), "body")
        self._theirs = Reader(new_duelling_snake(board), "rival")
        self.board, self.network, self.player = board, network, new_duellist(board, style, network, genome)

    def act(self, body: Sequence[Cell], food: Cell, rival: Sequence[Cell]) -> str:
        """The next move: "right", "down", "left" or "up". Cells are (row, column), and both bodies are head first."""
        if not set(self._ours.read(body, food)).isdisjoint(self._theirs.read(rival, food)):
            raise InputError("The body and the rival share a cell.")
        return DIRECTIONS[self.choose(self._ours.snake, self._theirs.snake)]

    def choose(self, snake: Snake, rival: Snake) -> int:
        return choose_in_duel(self.player, snake, rival)

    def reset(self) -> None:
        """Call this between games."""
        self.player = self.player._replace(brain=new_brain(self.network))
