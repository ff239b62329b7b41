"""Shows one game: live in the terminal, or as a GIF, a PNG or a JSON replay."""

import json
import os
import time
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.live import Live

from envs.drawing.film import Film, Frame
from evo.players import PlayerName, find_player, play_for
from evo.progress import progress_bar
from evo.storage.files import replacing, writable
from genomes.errors import InputError, exits_refused

LAST_FRAME_MILLISECONDS = 2000
SLOWEST_FPS, FASTEST_FPS = 0.1, 1000
LONGEST_STRIDE = 1 << 16  # moves between two looks at Ctrl-C


def watch(
    player: PlayerName,
    *,
    opponent: PlayerName | None = None,
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    fps: float = 20,
    frames: int = 1200,
    **options: Any,
) -> Path | None:
    """Shows one game, in the terminal or as a file.

    Args:
        player: A Run, a checkpoint, a name from `evo list`, or an agent file. It takes the first seat.
        opponent: For a game with two seats.
        seed: The game's own seed.
        out: A .gif; a .png of the game's end; or a .json replay, where the game has one.
        fps: Frames per second, from 0.1 to 1,000.
        frames: The most that a GIF holds. It skips moves evenly in a longer game.
        options: The game's own conditions, such as Snake's `mode` and `size`.

    Returns:
        The file written, if any.

    Raises:
        InputError: If the player cannot be found, or its game has no drawing.
    """
    if not SLOWEST_FPS <= fps <= FASTEST_FPS:
        raise InputError(f"--fps must be from {SLOWEST_FPS} to {FASTEST_FPS:,}; got {fps}.")
    if not (frames >= 2 and 0 <= seed < 2**62):
        raise InputError("--frames must be at least 2, and --seed from 0 to 2**62.")
    path = None if out is None else writable(out, ".gif", ".png", ".json")
    found = find_player(player)
    with chdir(Path.cwd()), exits_refused():  # comes back here, wherever the user's code goes
        play = play_for([found], opponent, options)
        fixture = play.opponents.deal(np.array([seed]))[0, 0]
        if out is None or path is None:
            _show_live(play.film(found, fixture), fps)
            return None
        with replacing(path) as draft:
            if path.suffix.lower() == ".json":
                draft.write_text(json.dumps(play.replay(found, fixture)), "utf-8")
            elif path.suffix.lower() == ".png":
                _thinned(play.film(found, fixture), 2)[-1].image().save(draft, "PNG")
            else:
                _write_gif(_thinned(play.film(found, fixture), frames), fps, draft)
    return Path(out).expanduser()


def _thinned(film: Film, most: int) -> list[Frame]:
    """Evenly spaced frames and the last one, from a game whose length is not known until it ends."""
    kept = {0: film.frame()}  # by move
    stride, moves = 1, 0
    with progress_bar("playing", shown=True) as show:
        while made := film.advance(min(stride - moves % stride, LONGEST_STRIDE)):
            moves += made
            show(None, partial("move {:,}".format, moves))
            if moves % stride == 0:
                kept[moves] = film.frame()
            if len(kept) >= most:
                stride *= 2
                kept = {move: frame for move, frame in kept.items() if move % stride == 0}
    return list((kept | {moves: film.frame()}).values())


def _write_gif(frames: list[Frame], fps: float, path: Path) -> None:
    first, *rest = frames
    durations = [max(20, round(1000 / fps))] * len(rest) + [LAST_FRAME_MILLISECONDS]
    images = (frame.image() for frame in rest)
    first.image().save(path, "GIF", save_all=True, append_images=images, duration=durations, loop=0)


def _show_live(film: Film, fps: float) -> None:
    console = Console()
    if not (console.is_terminal or console.is_jupyter):  # a pipe gets the end alone
        console.print(_thinned(film, 2)[-1].text(), soft_wrap=True)
        return
    with Live(film.frame().text(), console=console, auto_refresh=False) as live:
        while True:
            time.sleep(1 / fps)
            if not film.advance(1):
                return
            live.update(film.frame().text(), refresh=True)
