"""One game, to be shown."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image
    from rich.text import Text


class Frame(Protocol):
    """One moment of a game. It stays as it is when the game goes on."""

    def text(self) -> "Text": ...

    def image(self) -> "Image": ...


class Film(Protocol):
    """A game that stands at its start, and can skip the moves that will not be shown."""

    def advance(self, moves: int) -> int:
        """Plays on, and returns how many moves it made: fewer than `moves` once the game is over."""

    def frame(self) -> Frame: ...


class Frames(Film):
    """The film of a game that yields a frame for every move."""

    def __init__(self, frames: Iterator[Frame]) -> None:
        self._frames = frames
        self._frame = next(frames)

    def advance(self, moves: int) -> int:
        made = 0
        for frame in islice(self._frames, moves):
            self._frame = frame
            made += 1
        return made

    def frame(self) -> Frame:
        return self._frame
