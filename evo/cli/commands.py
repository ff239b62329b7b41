"""Each command is a call to the Python API, and a report."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import evo
from evo.cli import options, reports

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
    from evo.config import presets
    from evo.players import scripted_players, shipped_champions

    players = scripted_players() | dict.fromkeys(shipped_champions(), "evolved")
    reports.show({"presets": presets(), "players": dict(sorted(players.items()))}, reports.listing, json)


@app.command()
def train(
    source: Annotated[str, Argument(metavar="PRESET|CONFIG.toml")],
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
    with _resumable():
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
    with _resumable():
        resumed = evo.resume(run, generations=generations, minutes=minutes, workers=workers, scheduler=scheduler)
    reports.show(resumed.summary(), reports.finished, json)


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
def evaluate(
    player: options.Player,
    games: options.Games = None,
    seed: options.Seed = 0,
    mode: options.Mode = None,
    size: options.Size = None,
    opponent: options.Opponent = None,
    workers: options.Workers = None,
    json: options.Json = False,
) -> None:
    """Measure a player on fresh games."""
    report = evo.evaluate(
        player, games=games, seed=seed, mode=mode, size=size, opponent=opponent, workers=workers, progress=True
    )
    reports.show(report, reports.evaluation, json)


@app.command()
def compare(
    players: Annotated[list[str], Argument(metavar="PLAYER PLAYER...")],
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw the distributions.")] = None,
    games: options.Games = None,
    seed: options.Seed = 0,
    mode: options.Mode = None,
    size: options.Size = None,
    opponent: options.Opponent = None,
    workers: options.Workers = None,
    json: options.Json = False,
) -> None:
    """Measure players on the same games, with paired differences."""
    conditions: dict[str, Any] = {"mode": mode, "size": size, "opponent": opponent}
    report = evo.compare(players, games=games, seed=seed, workers=workers, plot=plot, progress=True, **conditions)
    reports.show(report, reports.comparison, json)


@app.command()
def watch(
    player: options.Player,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .gif, a .png of the end, or a .json replay.")] = None,
    fps: Annotated[float, Option(help="Frames per second.")] = 20,
    frames: Annotated[int, Option(help="The most frames in a GIF.")] = 1200,
    opponent: options.Opponent = None,
    seed: options.Seed = 0,
    mode: options.Mode = None,
    size: options.Size = None,
) -> None:
    """Show one game, in the terminal or as a file."""
    if path := evo.watch(player, opponent=opponent, seed=seed, mode=mode, size=size, out=out, fps=fps, frames=frames):
        typer.echo(f"Wrote {path}")


@app.command()
def play(
    mode: options.Mode = None,
    size: options.Size = None,
    seed: Annotated[int | None, Option(min=0, max=2**62, help="Default: a new game each time.")] = None,
    fps: Annotated[float, Option(min=0.1, max=1000, help="Moves per second.")] = 6,
) -> None:
    """Play Snake on the keyboard."""
    from envs.plugin import Conditions
    from envs.snake import arena, keyboard

    typer.echo(keyboard.play(arena.board_for([], Conditions(mode, size)), seed, fps))


@app.command()
def export(
    player: options.Player,
    out: Annotated[Path, Option(metavar="FILE.py")],
    mode: options.Mode = None,
    size: options.Size = None,
    force: options.Force = False,
) -> None:
    """Write a player as one Python file that needs only NumPy."""
    typer.echo(f"Wrote {evo.export(player, out, mode=mode, size=size, force=force)}")


@app.command("import")
def import_weights(
    weights: Annotated[Path, Argument(metavar="WEIGHTS.json")],
    mode: Annotated[str, Option(metavar="simple|classic")],
    out: Annotated[Path, Option(metavar="RUN.h5")],
    force: options.Force = False,
) -> None:
    """Make a checkpoint from 4-8-4 Snake weights in the article's format."""
    typer.echo(f"Wrote {evo.import_weights(weights, mode=mode, out=out, force=force).path}")
