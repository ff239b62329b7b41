"""Progress on stderr: a bar on a terminal, and otherwise a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

SECONDS_BETWEEN_LINES = 10
Show = Callable[[float | None, Callable[[], str]], None]


@contextmanager
def progress_bar(opening: str, *, shown: bool) -> Iterator[Show]:
    """Yields `show(share done if known, describe)`. `describe` is called only when its words will be seen."""
    console = Console(stderr=True, quiet=not shown, markup=False, highlight=False, soft_wrap=True)
    live = shown and (console.is_terminal or console.is_jupyter)
    columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, refresh_per_second=4, transient=True, disable=not live) as bar:
        task, pause = bar.add_task(opening, total=None), 0.2 if live else SECONDS_BETWEEN_LINES
        due = 0.0 if live else time.monotonic() + 1

        def show(done: float | None, describe: Callable[[], str]) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + pause
                bar.update(task, total=None if done is None else 1.0001, completed=done, description=describe())
                if not live:
                    console.print(describe() if done is None else f"{done:4.0%} {describe()}")

        yield show
