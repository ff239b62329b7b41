"""Tic-tac-toe by self-play, against a league of past champions and the game's own bots.

Usage: python scripts/tic_tac_toe.py [RUN.h5] [MINUTES]
"""

import sys
from functools import cache

import numpy as np

import evo

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
EMPTY = 0  # a seat's mark is its number plus 1
WORTH = np.zeros(3**9, int)  # of each board, to the seat that has just moved: 1 a win, 0 a draw, -1 a loss


def has_line(board, mark):
    found = False
    for first, second, third in LINES:
        found |= board[first] == mark and board[second] == mark and board[third] == mark
    return found


def number_of(board):
    number = 0
    for cell in range(8, -1, -1):
        number = 3 * number + board[cell]
    return number


@cache
def solve(board, mark):
    """Fills WORTH by minimax, from a board on which `mark` has just moved."""
    replies = [(*board[:cell], 3 - mark, *board[cell + 1 :]) for cell in range(9) if board[cell] == EMPTY]
    worth = 1 if has_line(board, mark) else -max((solve(reply, 3 - mark) for reply in replies), default=0)
    WORTH[number_of(board)] = worth
    return worth


solve((EMPTY,) * 9, 2)


class TicTacToe(evo.Game):
    inputs, outputs, max_steps, seats = 18, 9, 9, 2

    board: evo.array(int, 9)

    def observe(self, inputs):
        for cell in range(9):
            inputs[cell] = self.board[cell] == self.turn + 1
            inputs[9 + cell] = self.board[cell] == 2 - self.turn

    def step(self, outputs):
        best = -1
        for cell in range(9):
            if self.board[cell] == EMPTY and (best < 0 or outputs[cell] > outputs[best]):
                best = cell
        self.board[best] = self.turn + 1
        if has_line(self.board, self.turn + 1):
            self.score = 1 if self.turn == 0 else -1
            self.done = True
        self.turn = 1 - self.turn

    @evo.bot
    def perfect(self, outputs):
        """Never loses, and picks at random among the best moves."""
        number = number_of(self.board)
        for cell in range(9):
            if self.board[cell] == EMPTY:
                outputs[cell] = WORTH[number + (self.turn + 1) * 3**cell] + self.random(0, 0.5)

    def draw(self, canvas):
        canvas.view(0, 0, 3, 3)
        for at in (1, 2):
            canvas.line(at, 0, at, 3)
            canvas.line(0, at, 3, at)
        for cell, mark in enumerate(self.board):
            canvas.text(cell % 3 + 0.5, 2.5 - cell // 3, " XO"[mark], size=90)


SETTINGS = {
    "network": {"hidden": [32, 32], "activation": "relu"},
    "algorithm": {"name": "es", "sigma": 0.1, "learning_rate": 0.03, "decay": 0.9995, "weight_decay": 0.05},
    "population": 200,
    "generations": 100_000,
    "training.games": 16,
    "validation": {"every": 25, "games": 1000, "contenders": 1, "rounds": 1},
}

if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/tic-tac-toe.h5"
    run = evo.train(TicTacToe, settings=SETTINGS, minutes=float(sys.argv[2]) if len(sys.argv) > 2 else 2, out=out)
    for opponent in ("random", "perfect"):
        report = evo.evaluate(run, opponent=opponent, games=10_000)
        print(f"Against {opponent}, it loses {report['results']['losses'] / report['games']:.1%} of fresh games")
