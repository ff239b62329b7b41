"""Reports for people. With `--json` the same data is printed as it is."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

Report = Mapping[str, Any]
Lines = Iterator[str]


def show(report: Report, render: Callable[[Report], Lines], as_json: bool) -> None:
    print(json.dumps(report) if as_json else "\n".join(render(report)))


def table(rows: Sequence[Sequence[str]]) -> Lines:
    """Plain columns, which a narrow terminal or a pipe never cuts short."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def listing(report: Report) -> Lines:
    for heading, entries in report.items():
        yield f"{heading.capitalize()}:"
        yield from table(list(entries.items()))


def finished(run: Report) -> Lines:
    path = shlex.quote(run["path"])
    yield f"Saved {run['path']}: {run['generation']:,} generations in {run['seconds']:.1f} s."
    yield from _champion(run)
    yield "Next:"
    yield from (f"  evo {command} {path}" for command in ("plot", "eval", "watch"))


def inspection(run: Report) -> Lines:
    yield f"{run['path']}: generation {run['generation']:,} of {run['config']['generations']:,}, {run['seconds']:.1f} s"
    yield "Settings:"
    yield from table([(name, json.dumps(value, ensure_ascii=False)) for name, value in _flat(run["config"])])
    yield f"Genome, {run['genes']:,} weights:"
    yield from table(list(run["networks"].items()))
    yield from _champion(run)


def _flat(settings: Report, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, value


def _champion(run: Report) -> Lines:
    if test := run["champion"]["test"]:
        yield f"Champion, on {test['games']:,} fresh seeds:"
        yield from table([("", "mean", "95% interval", "min", "max"), *_measures(test)])
    elif validation := run["champion"]["validation"]:
        figures = ", ".join(f"{name} {_number(name, value)}" for name, value in validation.items())
        yield f"Champion, on the games that chose it (`evo eval` gives a fair figure): {figures}"


def _number(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    if name.endswith("_rate"):
        return f"{100 * value:.3f}".rstrip("0").rstrip(".") + "%"
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def _measures(summary: Report) -> Iterator[tuple[str, ...]]:
    for key in (key for key in summary if f"{key}_ci95" in summary):
        name, interval = key.removeprefix("mean_"), summary[f"{key}_ci95"]
        bounds = " to ".join(_number(key, bound) for bound in interval) if interval else "-"
        extremes = (_number(key, summary.get(f"{end}_{name}")) for end in ("min", "max"))
        yield name.replace("_", " "), _number(key, summary[key]), bounds, *extremes


def evaluation(report: Report) -> Lines:
    return comparison({"players": [report], "differences": []})


def comparison(report: Report) -> Lines:
    players = report["players"]
    conditions = [f"{key} {value}" for key, value in players[0].items() if isinstance(value, str) and key != "player"]
    yield ", ".join([f"{players[0]['games']:,} fresh games", *conditions, f"seed {players[0]['seed']}"])
    rows = [(player["player"], *row) for player in players for row in _measures(player)]
    yield from table([("player", "", "mean", "95% interval", "min", "max"), *rows])
    if differences := report["differences"]:
        yield f"Paired differences from {players[0]['player']}:"
        rows = [(each["player"], *row[:3]) for each in differences for row in _measures(each)]
        yield from table([("player", "", "mean", "95% interval"), *rows])
    for heading in (key for key, value in players[0].items() if isinstance(value, dict)):
        yield f"{heading.capitalize()}:"
        rows = [(name, *(_number(name, each[heading][name]) for each in players)) for name in players[0][heading]]
        yield from table([("", *(player["player"] for player in players)), *rows] if differences else rows)
