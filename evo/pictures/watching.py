"""Shows one game: live in the terminal, or as a GIF, a PNG or a JSON replay."""

import json
import os
import time
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.live import Live

from envs.plugin import Frame
from envs.registry import plugin
from evo.players import PlayerName, conditions_for, find_player
from evo.storage.files import replacing, writable
from genomes import InputError

LAST_FRAME_MILLISECONDS = 2000


def watch(
    player: PlayerName,
    *,
    opponent: PlayerName | None = None,
    seed: int = 0,
    mode: str | None = None,
    size: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    fps: float = 20,
    frames: int = 1200,
) -> Path | None:
    """A PNG shows the game's end. A GIF of a long game skips moves evenly, to hold at most `frames` frames."""
    if not (0 < fps <= 1000 and frames >= 2 and 0 <= seed < 2**62):
        raise InputError("--fps must be above 0 and at most 1000, --frames at least 2, and --seed from 0 to 2**62.")
    found = find_player(player)
    arena = plugin(found.game).arena([found], conditions_for(mode, size, opponent))
    if out is None:
        _show_live(arena.film(found, seed), fps)
        return None
    path = writable(out, ".gif", ".png", ".json")
    with replacing(path) as partial:
        if path.suffix.lower() == ".json":
            partial.write_text(json.dumps(arena.replay(found, seed)), "utf-8")
        elif path.suffix.lower() == ".png":
            _last(arena.film(found, seed)).image().save(partial, "PNG")
        else:
            first, *rest = _thinned(arena.film(found, seed), frames)
            durations = [max(20, round(1000 / fps))] * len(rest) + [LAST_FRAME_MILLISECONDS]
            images = (frame.image() for frame in rest)
            first.image().save(partial, "GIF", save_all=True, append_images=images, duration=durations, loop=0)
    return path


def _last(film: Iterable[Frame]) -> Frame:
    return deque(film, maxlen=1)[0]


def _thinned(film: Iterable[Frame], most: int) -> list[Frame]:
    """Evenly spaced frames and the last one, from a film whose length is not known until it ends."""
    kept: list[Frame] = []
    stride = 1
    for number, frame in enumerate(film):
        if number % stride == 0:
            kept.append(frame)
        if len(kept) >= most:
            kept, stride = kept[::2], 2 * stride
    return kept if kept[-1] is frame else [*kept, frame]


def _show_live(film: Iterable[Frame], fps: float) -> None:
    console = Console()
    if not (console.is_terminal or console.is_jupyter):  # a pipe gets the end alone
        console.print(_last(film).text(), soft_wrap=True)
        return
    with Live(console=console, auto_refresh=False) as live:
        for frame in film:
            live.update(frame.text(), refresh=True)
            time.sleep(1 / fps)
