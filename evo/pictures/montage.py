"""Films that are made of others: a game beside its network, and several games side by side."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from rich.text import Text

from envs.drawing import palette
from envs.drawing.canvas import CAPTION_HEIGHT, font
from envs.drawing.film import Film, Frame

if TYPE_CHECKING:
    from evo.pictures.diagrams import Firing

GAP, WIDEST = 8, 1500  # pixels
TEXT_GAP = 3


def _images_abreast(images: Sequence[Image.Image], in_a_row: int) -> Image.Image:
    rows = [images[first : first + in_a_row] for first in range(0, len(images), in_a_row)]
    heights = [max(image.height for image in row) for row in rows]
    width = max(sum(image.width + GAP for image in row) for row in rows) - GAP
    whole, top = Image.new("RGB", (width, sum(heights) + GAP * (len(rows) - 1)), palette.PAPER), 0
    for row, height in zip(rows, heights, strict=True):
        left = 0
        for image in row:
            whole.paste(image.convert("RGB"), (left, top))
            left += image.width + GAP
        top += height + GAP
    return whole


def _texts_abreast(texts: Sequence[Text], least: int = 0, most: int | None = None) -> Text:
    """Each at least `least` characters wide, in rows of at most `most`."""
    blocks = [text.split(allow_blank=True) for text in texts]
    widths = [TEXT_GAP + max(least, *(line.cell_len for line in block)) for block in blocks]
    in_a_row, lines = len(texts) if most is None else max(1, (most + TEXT_GAP) // max(widths)), []
    for first in range(0, len(texts), in_a_row):
        for parts in zip_longest(*blocks[first : first + in_a_row], fillvalue=Text()):
            padded = (part + " " * (width - part.cell_len) for part, width in zip(parts, widths[first:], strict=False))
            lines.append(Text().join(padded))
            lines[-1].rstrip()
    return Text("\n", no_wrap=True).join(lines)


class Thought(NamedTuple):
    game: Frame
    firing: "Firing"
    neurons: np.ndarray | None

    def text(self) -> Text:
        return _texts_abreast([self.firing.text(self.neurons), self.game.text()])

    def image(self) -> Image.Image:
        return _images_abreast([self.game.image(), self.firing.image(self.neurons)], 2)


class WithNetwork(Film):
    def __init__(self, film: Film, firing: "Firing") -> None:
        self.film, self.firing = film, firing

    def advance(self, moves: int) -> int:
        return self.film.advance(moves)

    def frame(self) -> Thought:
        return Thought(self.film.frame(), self.firing, self.film.neurons())


class Row(NamedTuple):
    frames: list[Frame]
    labels: Sequence[str]
    columns: int  # of the terminal

    def text(self) -> Text:
        labelled = [
            Text.assemble((label[-32:], "bold"), "\n", frame.text())
            for label, frame in zip(self.labels, self.frames, strict=True)
        ]
        return _texts_abreast(labelled, 36, self.columns)  # as wide as a caption grows, so that nothing shifts

    def image(self) -> Image.Image:
        images = [_labelled(frame.image(), label) for frame, label in zip(self.frames, self.labels, strict=True)]
        rows = -(-len(images) // max(1, WIDEST // max(image.width for image in images)))
        return _images_abreast(images, -(-len(images) // rows))


def _labelled(image: Image.Image, label: str) -> Image.Image:
    whole = Image.new("RGB", (image.width, CAPTION_HEIGHT + image.height), palette.PAPER)
    whole.paste(image.convert("RGB"), (0, CAPTION_HEIGHT))
    label = label[-200:]
    while font(16).getlength(label) > image.width - 12:  # its end says most
        label = f"...{label[4:]}"
    ImageDraw.Draw(whole).text((6, CAPTION_HEIGHT // 2), label, palette.INK, font(16), anchor="lm")
    return whole


class SideBySide(Film):
    """A game that has ended stands still while the others go on."""

    def __init__(self, films: Sequence[Film], labels: Sequence[str], columns: int) -> None:
        self.films, self.labels, self.columns = films, [" ".join(label.split()) for label in labels], columns

    def advance(self, moves: int) -> int:
        return max([film.advance(moves) for film in self.films])

    def frame(self) -> Row:
        return Row([film.frame() for film in self.films], self.labels, self.columns)
