"""One game, to be shown."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Protocol

import numpy as np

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

    def neurons(self) -> np.ndarray | None:
        """Those of the player's first network as it chooses its move from here, or None where it is not asked."""
        return None


class Frames(Film):
    """The film of a game that yields a frame for every move. `probe` reads the neurons as they last fired.

    It plays one move ahead of what it shows, so that those are the neurons of the move to come.
    """

    def __init__(self, frames: Iterator[Frame], probe: Callable[[], np.ndarray] | None = None) -> None:
        self._frames, self._probe = frames, probe
        self._frame, self._next = next(frames), next(frames, None)

    def advance(self, moves: int) -> int:
        made = 0
        while made < moves and self._next is not None:
            self._frame, self._next = self._next, next(self._frames, None)
            made += 1
        return made

    def frame(self) -> Frame:
        return self._frame

    def neurons(self) -> np.ndarray | None:
        return self._probe() if self._probe and self._next is not None else None
