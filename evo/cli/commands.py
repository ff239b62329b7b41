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
from evo.cli import options, reports
from evo.episodes import is_episode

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
    source: options.Source,
    out: Annotated[Path | None, Option(metavar="RUN.h5", help="Default: checkpoints/NAME.h5.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same run.")] = None,
    generations: int | None = None,
    population: int | None = None,
    minutes: options.Minutes = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    assignments: options.Assignments = None,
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
            settings=options.parse_settings(assignments),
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
    assignments: options.Assignments = None,
    json: options.Json = False,
) -> None:
    """Continue a run exactly, extend a finished one, or change its settings as it goes on."""
    settings = options.parse_settings(assignments)
    with _resumable(), _output_kept_for(json):
        resumed = evo.resume(
            run, generations=generations, settings=settings, minutes=minutes, workers=workers, scheduler=scheduler
        )
    reports.show(resumed.summary(), reports.finished, json)


@app.command()
def study(
    source: options.Source,
    vary: Annotated[list[str] | None, Option(metavar="KEY=A,B", help="A setting, and its values.")] = None,
    seeds: Annotated[int, Option(help="Runs for each combination of settings.")] = 5,
    out: Annotated[Path | None, Option(metavar="FOLDER", help="Default: checkpoints/NAME-study.")] = None,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    generations: int | None = None,
    population: int | None = None,
    minutes: options.Minutes = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    assignments: options.Assignments = None,
    force: Annotated[bool, Option("--force", help="Train every run afresh.")] = False,
    json: options.Json = False,
) -> None:
    """Train settings times seeds, and say which differences are real. Give it again to go on."""
    with _resumable(), _output_kept_for(json):
        report = evo.study(
            source,
            vary=options.parse_variations(vary),
            seeds=seeds,
            out=out,
            seed=seed,
            generations=generations,
            population=population,
            settings=options.parse_settings(assignments),
            minutes=minutes,
            workers=workers,
            scheduler=scheduler,
            force=force,
        )
    reports.show(report, reports.study, json)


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
    run: Annotated[Path, Argument(metavar="RUN.h5|EPISODE.json")],
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write the history as CSV.")] = None,
    json: options.Json = False,
) -> None:
    """Show a run's settings, progress and champion; or how an episode from Kaggle ended."""
    if is_episode(run):
        if csv:
            raise evo.InputError("--csv does not apply to an episode. Leave it out.")
        reports.show(evo.inspect_episode(run), reports.episode, json)
        return
    loaded = evo.load_run(run)
    if csv:
        loaded.write_csv(csv)
    reports.show(loaded.summary(), reports.inspection, json)


@app.command()
def plot(
    runs: Annotated[list[Path], Argument(metavar="RUN.h5|FOLDER...")],
    metric: Annotated[str | None, Option(metavar="NAME", help="Such as moves, or mean_moves. Default: all.")] = None,
    x: Annotated[str, Option("--x", metavar="generations|games|seconds", help="The axis.")] = "generations",
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: RUN.png.")] = None,
) -> None:
    """Chart runs, finished or in progress, or a study."""
    typer.echo(f"Wrote {evo.plot(runs, metric=metric, x=x, out=out)}")


@app.command()
def draw(
    player: options.Player,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: network.png.")] = None,
) -> None:
    """Draw a player's network."""
    typer.echo(f"Wrote {evo.draw(player, out)}")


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
    players: Annotated[list[str], Argument(metavar="PLAYER...|EPISODE.json")],
    out: Annotated[Path | None, Option(metavar="FILE", help="A .gif, a .png of the end, or a .json replay.")] = None,
    fps: Annotated[float, Option(help="Frames per second.")] = 20,
    frames: Annotated[int | None, Option(help="The most frames in a GIF. Default: 1,200.")] = None,
    network: Annotated[bool, Option("--network", help="Show the network firing beside the game.")] = False,
    opponent: options.Opponent = None,
    seed: Annotated[int | None, Option(help="Chooses the game. Default: 0.")] = None,
    **conditions: Any,
) -> None:
    """Show one game, in the terminal or as a file. Several players play it side by side."""
    path = evo.watch(
        players, opponent=opponent, seed=seed, network=network, out=out, fps=fps, frames=frames, **conditions
    )
    if path:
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
