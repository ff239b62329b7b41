"""Shows games: live in the terminal, in a notebook, or as a GIF, a PNG or a JSON replay."""

import io
import json
import os
import time
from collections.abc import Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image
from rich.console import Console
from rich.live import Live

from envs.drawing.film import Film, Frame
from envs.fixtures import Fixture
from envs.play import Play
from envs.players import Evolved, Player, evolved_among
from evo.episodes import is_episode, open_episode
from evo.pictures.files import Picture, inline
from evo.pictures.montage import SideBySide, WithNetwork
from evo.players import PlayerName, find_players, play_for
from evo.progress import progress_bar
from evo.storage.files import replacing, writable
from genomes.errors import InputError, exits_refused

LAST_FRAME_MILLISECONDS = 2000
SLOWEST_FPS, FASTEST_FPS = 0.1, 1000
LONGEST_STRIDE = 1 << 16  # moves between two looks at Ctrl-C
MOST_PLAYERS = 16
MOST_FRAMES, MOST_IN_A_NOTEBOOK = 1200, 200


def watch(
    player: PlayerName | Sequence[PlayerName],
    *others: PlayerName,
    opponent: PlayerName | None = None,
    seed: int | None = None,
    network: bool = False,
    out: str | os.PathLike[str] | None = None,
    fps: float = 20,
    frames: int | None = None,
    **options: Any,
) -> Picture | None:
    """Shows one game, in the terminal, in a notebook, or as a file.

    Args:
        player: A Run, a checkpoint, a name from `evo list`, or an agent file; it takes the first seat. Several play
            side by side on the same seed. Or the .json of an episode from Kaggle.
        opponent: For a game with two seats.
        seed: The game's own seed. By default 0.
        network: Shows each evolved player's network firing beside its game.
        out: A .gif; a .png of the game's end; or a .json replay, where the game has one.
        fps: Frames per second, from 0.1 to 1,000.
        frames: The most that a GIF holds: 1,200, or 200 in a notebook. It skips moves evenly in a longer game.
        options: The game's own conditions, such as Snake's `mode` and `size`.

    Returns:
        The file written, if any. A notebook shows it as the picture.

    Raises:
        InputError: If a player cannot be found, or its game has no drawing.
    """
    names: list[Any] = [*player, *others] if isinstance(player, list | tuple) else [player, *others]
    if not SLOWEST_FPS <= fps <= FASTEST_FPS:
        raise InputError(f"--fps must be from {SLOWEST_FPS} to {FASTEST_FPS:,}; got {fps}.")
    if not ((frames is None or frames >= 2) and 0 <= (seed or 0) < 2**62):
        raise InputError("--frames must be at least 2, and --seed from 0 to 2**62.")
    if len(names) > MOST_PLAYERS:
        raise InputError(f"At most {MOST_PLAYERS} players fit side by side; got {len(names)}.")
    path = None if out is None else writable(out, ".gif", ".png", ".json")
    is_replay = path is not None and path.suffix.lower() == ".json"
    with chdir(Path.cwd()), exits_refused():  # comes back here, wherever the user's code goes
        if any(map(is_episode, names)):
            given = {"opponent": opponent, "seed": seed, "network": network or None, **options}
            _check_episode(len(names), is_replay, given)
            _show(open_episode(names[0]).film(), path, fps, frames)
        else:
            players = find_players(names)
            play = play_for(players, opponent, options)
            fixture = play.opponents.deal(np.array([seed or 0]))[0, 0]
            if not (path and is_replay):
                _show(_film(play, players, fixture, network), path, fps, frames)
            elif len(players) > 1 or network:
                raise InputError("A .json replay holds one player's game, and no network. Write a .gif or a .png.")
            else:
                with replacing(path) as draft:
                    draft.write_text(json.dumps(play.replay(players[0], fixture)), "utf-8")
    return None if out is None else Picture(Path(out).expanduser())


def _check_episode(count: int, is_replay: bool, options: dict[str, Any]) -> None:
    if count > 1 or is_replay:
        raise InputError("An episode is shown alone: in the terminal, or as a .gif or a .png.")
    for name in (name for name, value in options.items() if value is not None):
        raise InputError(f"--{name} does not apply to an episode, which has been played. Leave it out.")


def _film(play: Play, players: Sequence[Player], fixture: Fixture, shows_networks: bool) -> Film:
    if shows_networks and not evolved_among(players):
        raise InputError(f"{players[0].label} is hand-written, so it has no network to show. Leave --network out.")
    films = []
    for player in players:
        films.append(play.film(player, fixture))
        if shows_networks and isinstance(player, Evolved):
            from evo.pictures.diagrams import Firing, layouts_of

            films[-1] = WithNetwork(films[-1], Firing(layouts_of(player)[0]))
    return films[0] if len(films) == 1 else SideBySide(films, [each.label for each in players], Console().width)


def _show(film: Film, path: Path | None, fps: float, frames: int | None) -> None:
    if path is not None:
        with replacing(path) as draft:
            if path.suffix.lower() == ".png":
                _thinned(film, 2)[-1].image().save(draft, "PNG")
            else:
                _write_gif(_thinned(film, frames or MOST_FRAMES), fps, draft)
    elif Console().is_jupyter:
        from IPython.display import display_html

        _write_gif(_thinned(film, frames or MOST_IN_A_NOTEBOOK), fps, stream := io.BytesIO())
        display_html(inline(stream.getvalue(), "image/gif"), raw=True)
    else:
        _show_live(film, fps)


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


def _write_gif(frames: list[Frame], fps: float, path: Path | IO[bytes]) -> None:
    first, *rest = frames
    durations = [max(20, round(1000 / fps))] * len(rest) + [LAST_FRAME_MILLISECONDS]
    images = (_with_palette(frame.image()) for frame in rest)
    _with_palette(first.image()).save(path, "GIF", save_all=True, append_images=images, duration=durations, loop=0)


def _with_palette(image: Image.Image) -> Image.Image:
    """Several times quicker than the way that Pillow would choose."""
    return image if image.mode == "P" else image.quantize(method=Image.Quantize.FASTOCTREE)


def _show_live(film: Film, fps: float) -> None:
    console = Console()
    if not console.is_terminal:  # a pipe gets the end alone
        console.print(_thinned(film, 2)[-1].text(), soft_wrap=True)
        return
    with Live(film.frame().text(), console=console, auto_refresh=False) as live:
        while True:
            time.sleep(1 / fps)
            if not film.advance(1):
                return
            live.update(film.frame().text(), refresh=True)
