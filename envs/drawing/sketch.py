"""The canvas on which a user's game draws itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PIL import Image, ImageDraw
from rich.text import Text

from envs.drawing import palette
from envs.drawing.canvas import font
from envs.drawing.scene import Scene
from genomes import InputError

LONGEST_SIDE = 400  # pixels
FARTHEST = 1e5  # pixels beyond which nothing is drawn; Pillow's coordinates are small whole numbers
Stroke = Callable[[ImageDraw.ImageDraw], None]
Colour = str | tuple[int, int, int]


class Canvas:
    """Shapes in the game's own units: x runs right and y up, both from 0 to 1 unless `view` says otherwise.

    A colour is a name such as "gold", a code such as "#0072b2", or (red, green, blue) from 0 to 255.
    """

    def __init__(self, on_show: Callable[[], object] = lambda: None) -> None:
        self._on_show = on_show
        self.frames: list[Sketch] = []
        self._strokes: list[Stroke] = []
        self.view(0, 0, 1, 1)

    def view(self, left: float, bottom: float, right: float, top: float) -> None:
        """Says which part of the plane the picture shows. Call it before drawing."""
        if not (right > left and top > bottom):
            raise InputError(f"A view needs left < right and bottom < top; got {left}, {bottom}, {right}, {top}.")
        self._left, self._top, self._scale = left, top, LONGEST_SIDE / max(right - left, top - bottom)
        self._size = max(1, round(self._scale * (right - left))), max(1, round(self._scale * (top - bottom)))

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour = palette.BLUE) -> None:
        """(x, y) is its lower left corner."""
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def polygon(self, corners: Iterable[tuple[float, float]], colour: Colour = palette.BLUE) -> None:
        self._add(ImageDraw.ImageDraw.polygon, xy=[self._pixel(*corner) for corner in corners], fill=colour)

    def circle(self, x: float, y: float, radius: float, colour: Colour = palette.ORANGE) -> None:
        reach = min(abs(radius) * self._scale, FARTHEST)
        self._add(ImageDraw.ImageDraw.circle, xy=self._pixel(x, y), radius=reach, fill=colour)

    def line(self, x: float, y: float, to_x: float, to_y: float, colour: Colour = palette.INK, width: int = 2) -> None:
        """`width` is in pixels."""
        self._add(ImageDraw.ImageDraw.line, xy=[self._pixel(x, y), self._pixel(to_x, to_y)], fill=colour, width=width)

    def text(self, x: float, y: float, text: object, colour: Colour = palette.INK, size: int = 16) -> None:
        """Centred on (x, y). `size` is in pixels."""
        self._add(
            ImageDraw.ImageDraw.text, xy=self._pixel(x, y), text=str(text), fill=colour, font=font(size), anchor="mm"
        )

    def show(self, caption: str = "") -> None:
        """Ends a frame of a task function's film, and clears the canvas. An `evo.Game` need not call it."""
        self.frames.append(Sketch(self._size, self._strokes, caption or f"frame {len(self.frames) + 1}"))
        self._strokes = []
        self._on_show()

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        across, down = (float(x) - self._left) * self._scale, (self._top - float(y)) * self._scale
        return min(FARTHEST, max(-FARTHEST, across)), min(FARTHEST, max(-FARTHEST, down))

    def _add(self, method: Callable[..., None], **arguments: Any) -> None:
        self._strokes.append(partial(method, **arguments))


@dataclass(frozen=True)
class Sketch:
    """A frame that is painted only if it is shown."""

    size: tuple[int, int]
    strokes: list[Stroke]
    caption: str

    def _scene(self) -> Scene:
        picture = Image.new("RGB", self.size, palette.PAPER)
        pen = ImageDraw.Draw(picture)
        for stroke in self.strokes:
            try:
                stroke(pen)
            except (ValueError, TypeError) as error:
                raise InputError(f"The game's drawing failed: {error}.") from None
        return Scene(picture, self.caption)

    def image(self) -> Image.Image:
        return self._scene().image()

    def text(self) -> Text:
        return self._scene().text()
