"""Snake in the terminal and in pictures."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from rich.text import Text

from envs.drawing import palette
from envs.drawing.canvas import CAPTION_HEIGHT, canvas
from envs.snake.game import NO_CELLS, Position
from envs.snake.rules import CUT, DEAD, DRAWN, LOST, PLAYING, START_LENGTH, WON

ENDINGS = {WON: "won", DEAD: "dead", CUT: "cut", LOST: "lost", DRAWN: "drawn"}


class Scene(NamedTuple):
    position: Position
    path: np.ndarray = NO_CELLS  # where a planner means to go

    @property
    def caption(self) -> str:
        position = self.position
        against = f" to {len(position.rival) - START_LENGTH}" if len(position.rival) else ""
        ending = [] if position.status == PLAYING else [ENDINGS[position.status]]
        return "  |  ".join([f"score {position.score}{against}", f"moves {position.moves}", *ending])

    def glyphs(self) -> list[list[tuple[str, str]]]:
        """Each cell as two characters and their colour. Shapes differ too, for terminals with no colour."""
        board, body, food = self.position[:3]
        grid = [[(" .", palette.GREY)] * board.columns for _ in range(board.rows)]
        layers: list[tuple[np.ndarray, tuple[str, str]]] = [
            (self.path, (" o", palette.ORANGE)),
            (np.array([food]), ("<>", palette.VERMILION)),
            (self.position.rival, ("()", palette.ORANGE)),
            (self.position.rival[:1], ("##", palette.INK)),
            (body, ("[]", palette.SKY)),
            (body[:1], ("@@", palette.BLUE)),
        ]
        for cells, glyph in layers:
            for row, column in cells:
                grid[row][column] = glyph
        return grid

    def text(self) -> Text:
        rows = [Text.assemble(*row) for row in self.glyphs()]
        return Text("\n", no_wrap=True).join([*rows, Text(self.caption)])

    def image(self) -> Image.Image:
        board, body, food = self.position[:3]
        side = max(6, min(32, 640 // max(board.rows, board.columns)))
        image, draw = canvas(board.columns * side, board.rows * side, self.caption)

        def centre(cell: np.ndarray | tuple[int, int]) -> tuple[int, int]:
            return int(cell[1]) * side + side // 2, CAPTION_HEIGHT + int(cell[0]) * side + side // 2

        for row in range(board.rows):
            for column in range(row % 2, board.columns, 2):
                _square(draw, centre((row, column)), centre((row, column)), side // 2, "#efefef")
        for cell in self.path:
            draw.circle(centre(cell), max(1, side // 8), palette.ORANGE)
        draw.circle(centre(food), side // 3, palette.VERMILION)
        for cells, skin, head in (
            (self.position.rival, palette.ORANGE, palette.INK),
            (body, palette.SKY, palette.BLUE),
        ):
            for cell, behind in pairwise(cells):
                _square(draw, centre(cell), centre(behind), side // 3, skin)
            for cell in cells[:1]:
                _square(draw, centre(cell), centre(cell), side * 2 // 5, head)
        return image


def _square(draw: ImageDraw.ImageDraw, one: tuple[int, int], other: tuple[int, int], reach: int, colour: str) -> None:
    (left, top), (right, bottom) = sorted([one, other])
    draw.rectangle((left - reach, top - reach, right + reach - 1, bottom + reach - 1), colour)
