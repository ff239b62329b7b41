"""Maze Crawler in the terminal and in pictures. All is drawn; the shading is the first player's fog."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from rich.text import Text

from envs.crawl.engine.rules import EAST, FACTORY, KINDS, NORTH, SOUTH, WEST
from envs.crawl.kaggle.game import Game
from envs.crawl.kaggle.replay import everything
from envs.drawing import palette
from envs.drawing.canvas import CAPTION_HEIGHT, canvas, font

SIDE = 24  # pixels
SIDES = (palette.BLUE, palette.VERMILION)
SHADES = ("#a9a9a9", palette.MIST, palette.PAPER)  # never seen, remembered, in sight
KEY = "F: factory, S: scout, W: worker, M: miner"


class Scene:
    """`state` is the hidden state, as a replay holds it. `fog` has a number from `SHADES` for each cell."""

    def __init__(
        self, turn: int, state: Mapping[str, Any], fog: np.ndarray, ending: str, rewards: Sequence[float]
    ) -> None:
        rows = sorted(map(int, state["globalWalls"]))
        self.state, self.south, self.north = state, rows[0], rows[-1]
        self.walls = np.array([state["globalWalls"][str(row)] for row in reversed(rows)])  # north is up
        self.fog, energy = fog[::-1], [0, 0]
        for robot in state["globalRobots"].values():
            energy[robot[4]] += robot[3]
        self.caption = f"turn {turn}  |  energy {energy[0]:,} : {energy[1]:,}"
        if ending:
            first, second = rewards
            self.caption += (
                f"  |  {ending}: {'draw' if first == second else 'blue wins' if first > second else 'red wins'}"
            )

    def _things(self) -> Iterator[tuple[int, int, str, int]]:
        """(line from the top, column, what, owner), with what lies on top last."""
        for name, what in (("globalCrystals", "crystal"), ("globalMiningNodes", "node"), ("globalMines", "mine")):
            for key, value in self.state[name].items():
                column, row = map(int, key.split(","))
                yield self.north - row, column, what, value[2] if what == "mine" else 0
        for kind, column, row, _, owner, *_ in self.state["globalRobots"].values():
            yield self.north - row, column, KINDS[kind], owner

    def text(self) -> Text:
        marks = {"crystal": ("*", palette.GREEN), "node": ("o", palette.ORANGE)}
        cells = [[("." if shade == 0 else " ", palette.GREY) for shade in line] for line in self.fog]
        for line, column, what, owner in self._things():
            letter = "#" if what == "mine" else what[0] if owner else what[0].upper()
            cells[line][column] = marks.get(what, (letter, f"bold {SIDES[owner]}"))
        text = Text(no_wrap=True)
        for line, codes in enumerate(self.walls):  # underlining draws the south walls, so a row takes one line
            text.append(f"{self.north - line:4} |")
            for (letter, style), code in zip(cells[line], codes, strict=True):
                floor = code >> SOUTH & 1
                text.append(
                    letter if letter != " " or not floor else "_", style + " underline" * int(floor and letter != " ")
                )
                text.append("_" if floor else " ", palette.GREY).append("|" if code >> EAST & 1 else " ")
            text.append("\n")
        return text.append(f"{self.caption}\n{KEY} (red in lower case)  # mine  o node  * crystal  . fog")

    def image(self) -> Image.Image:
        lines, columns = self.walls.shape
        image, draw = canvas(columns * SIDE + 1, lines * SIDE + CAPTION_HEIGHT, self.caption)
        for line, column in np.argwhere(self.fog < 2).tolist():
            draw.rectangle(_box(line, column, 0), SHADES[self.fog[line, column]])
        for side in (NORTH, EAST, SOUTH, WEST):
            for line, column in np.argwhere(self.walls >> side & 1).tolist():
                left, top, right, bottom = _box(line, column, 0)
                ends = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
                draw.rectangle((*min(ends[side : side + 2]), *max(ends[side : side + 2])), palette.INK)
        for thing in self._things():
            _draw_thing(draw, *thing)
        bottom = CAPTION_HEIGHT + lines * SIDE
        draw.rectangle((0, bottom, image.width, image.height), palette.INK)
        draw.rectangle((0, bottom, image.width, bottom + 3), palette.PURPLE)
        draw.text((6, bottom + 15), f"scroll at row {self.south}  |  {KEY}", palette.PAPER, font(14), anchor="lm")
        return image


def scene_of(game: Game) -> Scene:
    world = game.world
    rows: Any = world.rows[world.south : world.north + 1]
    fog = game.cells(rows["discovered"][:, 0]) + game.cells(rows["visible"][:, 0])
    return Scene(int(world.step), everything(game), fog, game.ending if game.done else "", game.rewards)


def _box(line: int, column: int, inset: int) -> tuple[int, int, int, int]:
    left, top = column * SIDE, CAPTION_HEIGHT + line * SIDE
    return left + inset, top + inset, left + SIDE - 1 - inset, top + SIDE - 1 - inset


def _draw_thing(draw: ImageDraw.ImageDraw, line: int, column: int, what: str, owner: int) -> None:
    centre = column * SIDE + SIDE // 2, CAPTION_HEIGHT + line * SIDE + SIDE // 2
    if what == "crystal":
        draw.regular_polygon((*centre, SIDE // 5), 4, 45, palette.GREEN)
    elif what == "node":
        draw.ellipse(_box(line, column, 6), None, palette.ORANGE, 3)
    elif what == "mine":
        draw.rectangle(_box(line, column, 2), palette.YELLOW, SIDES[owner], 2)
    else:
        shape = draw.rectangle if what == KINDS[FACTORY] else draw.ellipse
        shape(_box(line, column, 4), SIDES[owner])
        draw.text(centre, what[0].upper(), palette.PAPER, font(13), anchor="mm")
