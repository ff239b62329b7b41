"""Each command is a call to the Python API, and a report."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer import Argument, Option

import evo
from envs.registry import KEYBOARD, KEYBOARD_OPPONENTS
from evo import reports
from evo.cli import options

app = typer.Typer(
    help="Evolve small neural policies for games. Start with: evo train snake-simple",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command("list")
def list_all(json: options.Json = False) -> None:
    """Show the presets and the named players."""
    from evo.configuring import presets
    from evo.players import bots, shipped_champions

    players = bots() | dict.fromkeys(shipped_champions(), "evolved")
    reports.show({"presets": presets(), "players": dict(sorted(players.items()))}, reports.listing, json)


@app.command()
def train(
    source: Annotated[str, Argument(metavar="PRESET|CONFIG.toml|module:Game")],
    out: Annotated[Path | None, Option(metavar="RUN.h5", help="Default: checkpoints/NAME.h5.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same run.")] = None,
    generations: int | None = None,
    population: int | None = None,
    minutes: options.Minutes = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    assignments: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any setting.")] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Evolve a champion, and save the run."""
    with _resumable(), _output_kept_for(json):
        run = evo.train(
            source,
            out=out,
            seed=seed,
            generations=generations,
            population=population,
            settings=options.parse_settings(assignments or []),
            minutes=minutes,
            workers=workers,
            scheduler=scheduler,
            force=force,
        )
    reports.show(run.summary(), reports.finished, json)


@app.command()
def resume(
    run: options.RunFile,
    generations: Annotated[int | None, Option(metavar="TOTAL", help="Extend the run to this many.")] = None,
    minutes: options.Minutes = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> None:
    """Continue a run exactly, or extend a finished one."""
    with _resumable(), _output_kept_for(json):
        resumed = evo.resume(run, generations=generations, minutes=minutes, workers=workers, scheduler=scheduler)
    reports.show(resumed.summary(), reports.finished, json)


@contextmanager
def _output_kept_for(json: bool) -> Iterator[None]:
    """With --json, what the user's code prints goes to stderr, from this process and from its workers."""
    if not json:
        yield
        return
    real_output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(real_output, 1)
        os.close(real_output)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        typer.echo("\n".join(["Interrupted.", *getattr(interrupt, "__notes__", [])]), err=True)
        raise typer.Exit(128 + getattr(interrupt, "signal_number", 2)) from None


@app.command()
def inspect(
    run: options.RunFile,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write the history as CSV.")] = None,
    json: options.Json = False,
) -> None:
    """Show a run's settings, progress and champion."""
    loaded = evo.load_run(run)
    if csv:
        loaded.write_csv(csv)
    reports.show(loaded.summary(), reports.inspection, json)


@app.command()
def plot(
    runs: Annotated[list[Path], Argument(metavar="RUN.h5...")],
    metric: Annotated[str | None, Option(metavar="NAME", help="Such as moves, or mean_moves. Default: all.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: RUN.png.")] = None,
) -> None:
    """Chart one or more runs, finished or in progress."""
    typer.echo(f"Wrote {evo.plot(runs, metric=metric, out=out)}")


@app.command("eval")
@options.with_game_options
def evaluate(
    player: options.Player,
    games: options.Games = None,
    seed: options.Seed = 0,
    opponent: options.Opponent = None,
    bots: Annotated[int | None, Option("--range", metavar="N", help="Find its worst among N random bots.")] = None,
    workers: options.Workers = None,
    json: options.Json = False,
    **conditions: Any,
) -> None:
    """Measure a player on fresh games."""
    if bots is not None and opponent:
        raise evo.InputError("--range draws its own opponents. Leave --opponent out.")
    shared: dict[str, Any] = {"games": games, "seed": seed, "workers": workers, "progress": True, **conditions}
    with _output_kept_for(json):
        if bots is None:
            report, render = evo.evaluate(player, opponent=opponent, **shared), reports.evaluation
        else:
            report, render = evo.weaknesses(player, bots=bots, **shared), reports.weaknesses
    reports.show(report, render, json)


@app.command()
@options.with_game_options
def compare(
    players: Annotated[list[str], Argument(metavar="PLAYER PLAYER...")],
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw the distributions.")] = None,
    games: options.Games = None,
    seed: options.Seed = 0,
    opponent: options.Opponent = None,
    workers: options.Workers = None,
    json: options.Json = False,
    **conditions: Any,
) -> None:
    """Measure players on the same games, with paired differences."""
    with _output_kept_for(json):
        report = evo.compare(
            players, games=games, seed=seed, opponent=opponent, workers=workers, plot=plot, progress=True, **conditions
        )
    reports.show(report, reports.comparison, json)


@app.command()
@options.with_game_options
def watch(
    player: options.Player,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .gif, a .png of the end, or a .json replay.")] = None,
    fps: Annotated[float, Option(help="Frames per second.")] = 20,
    frames: Annotated[int, Option(help="The most frames in a GIF.")] = 1200,
    opponent: options.Opponent = None,
    seed: options.Seed = 0,
    **conditions: Any,
) -> None:
    """Show one game, in the terminal or as a file."""
    if path := evo.watch(player, opponent=opponent, seed=seed, out=out, fps=fps, frames=frames, **conditions):
        typer.echo(f"Wrote {path}")


@app.command()
@options.with_game_options
def play(
    seed: Annotated[int | None, Option(min=0, max=2**62, help="Default: a new game each time.")] = None,
    fps: Annotated[float, Option(min=0.1, max=1000, help="Moves per second.")] = 6,
    opponent: Annotated[str | None, Option(metavar="PLAYER", help="Duel against it, such as duel:careful.")] = None,
    **conditions: Any,
) -> None:
    """Play Snake on the keyboard."""
    from evo.players import find_opponent, options_for

    rival = find_opponent(opponent, KEYBOARD_OPPONENTS)
    given = options_for(rival.game, conditions) if rival else conditions
    typer.echo(resolve_name(KEYBOARD)(seed, fps, rival, **given))


@app.command()
@options.with_game_options
def export(
    player: options.Player,
    out: Annotated[Path, Option(metavar="FILE.py")],
    force: options.Force = False,
    **conditions: Any,
) -> None:
    """Write a player as one Python file that needs only NumPy."""
    typer.echo(f"Wrote {evo.export(player, out, force=force, **conditions)}")


@app.command("import")
def import_weights(
    weights: Annotated[Path, Argument(metavar="GENOME.npy|WEIGHTS.json")],
    out: Annotated[Path, Option(metavar="RUN.h5")],
    like: Annotated[str | None, Option(metavar="RUN.h5|PRESET|CONFIG.toml", help="What a .npy genome plays.")] = None,
    mode: Annotated[str | None, Option(metavar="simple|classic", help="What the article's JSON plays.")] = None,
    force: options.Force = False,
) -> None:
    """Make a checkpoint from a genome, or from 4-8-4 Snake weights in the article's format."""
    evo.import_weights(weights, out=out, like=like, mode=mode, force=force)
    typer.echo(f"Wrote {out}")
