"""Reports for people. With `--json` the same data is printed as it is."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from envs.metrics import WIN_RATE, Metric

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
    from evo.storage.files import quoted

    yield f"Saved {run['path']}: {run['generation']:,} generations in {run['seconds']:.1f} s."
    yield from _champion(run)
    yield "Next:"
    commands = ["plot", "eval", "watch"] if run["can_be_watched"] else ["plot", "eval"]
    yield from (f"  evo {command} {quoted(run['path'])}" for command in commands)


def inspection(run: Report) -> Lines:
    yield f"{run['path']}: generation {run['generation']:,} of {run['config']['generations']:,}, {run['seconds']:.1f} s"
    yield "Settings:"
    yield from table([(name, json.dumps(value, ensure_ascii=False)) for name, value in _flat(run["config"])])
    yield f"Genome, {run['genes']:,} weights:"
    yield from table(list(run["networks"].items()))
    yield from _changes(run)
    yield from _champion(run)


def overview(run: Report) -> Lines:
    config = run["config"]
    yield f"{run['path']}: {config['task']['name']}, by {config['algorithm']['name']}"
    yield f"{run['generation']:,} generations of {config['population']:,} genomes, in {run['seconds']:.1f} s"
    yield from table(list(run["networks"].items()))
    yield from _changes(run)
    yield from _champion(run)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _changes(run: Report) -> Lines:
    for change in run["changes"]:
        yield f"Changed after generation {change['generation']:,}:"
        yield from table([(key, " -> ".join(map(_text, values))) for key, values in change["settings"].items()])


def study(report: Report) -> Lines:
    from evo.storage.files import quoted

    groups, metrics = report["groups"], _metrics(report)
    yield f"Champions on fresh games: the mean of {groups[0]['runs']} training seeds, with the lowest and the highest"
    heading = (*groups[0]["settings"], "", "mean", "95% interval", "min", "max")
    rows = [
        (*map(_text, group["settings"].values()), *row)
        for metric in metrics
        for group in groups
        for row in _rows(group, [metric])
    ]
    yield from table([heading, *rows])
    labels, kinds = [", ".join(map(_text, each["settings"].values())) for each in groups], dict(report["metrics"])
    real = [each for each in report["differences"] if each["is_real"]]
    if real:
        yield "Real differences (Welch's test, with a 5% chance of any false one):"
    for each in real:
        higher, lower = (each["group"], each["minus"]) if each["difference"] > 0 else (each["minus"], each["group"])
        amount, name = _number(abs(each["difference"]), kinds[each["metric"]]), each["metric"].replace("_", " ")
        yield f"  {name}: {labels[higher]} is above {labels[lower]} by {amount} (p = {each['p_value']:.2g})"
    if len(real) < len(report["differences"]):
        chance = "Any other difference" if real else "No difference is shown to be real: each"
        yield f"{chance} may be the luck of the seeds.{' Use at least 3.' if groups[0]['runs'] < 3 else ''}"
    yield f"Next: evo plot {quoted(report['folder'])}"


def _flat(settings: Report, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, value


def _champion(run: Report) -> Lines:
    metrics = _metrics(run)
    if test := run["champion"]["test"]:
        yield f"Champion, on {test['games']:,} fresh seeds:"
        yield from table([("", "mean", "95% interval", "min", "max"), *_rows(test, metrics)])
    elif validation := run["champion"]["validation"]:
        figures = ", ".join(f"{each.name} {_number(validation[each.name], each.kind)}" for each in metrics)
        yield f"Champion, on the games that chose it (`evo eval` gives a fair figure): {figures}"
    yield from run["notes"]


def _metrics(report: Report) -> list[Metric]:
    return [Metric(*each) for each in report["metrics"]]


def _number(value: float | None, kind: str = "mean") -> str:
    if value is None:
        return "-"
    if kind == "rate":
        percent = f"{100 * value + 0.0:.3f}".rstrip("0").rstrip(".")
        is_rounded_away = percent.lstrip("-") in ("0", "100") and abs(value) not in (0, 1)
        return f"{100 * value:.8g}%" if is_rounded_away else f"{percent}%"
    if value == round(value):
        return f"{value + 0.0:,.0f}" if abs(value) < 1e15 else f"{value:.3g}"
    return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"


def _rows(summary: Report, metrics: Sequence[Metric]) -> Iterator[tuple[str, ...]]:
    for metric in metrics:
        interval = summary[f"{metric.key}_ci95"]
        bounds = " to ".join(_number(bound, metric.kind) for bound in interval) if interval else "too little variation"
        extremes = (_number(summary.get(f"{end}_{metric.name}"), metric.kind) for end in ("min", "max"))
        yield metric.name.replace("_", " "), _number(summary[metric.key], metric.kind), bounds, *extremes


def evaluation(report: Report) -> Lines:
    return comparison({"players": [report], "differences": []})


def comparison(report: Report) -> Lines:
    players, metrics = report["players"], _metrics(report["players"][0])
    conditions = [f"{key} {value}" for key, value in players[0].items() if isinstance(value, str) and key != "player"]
    yield ", ".join([f"{players[0]['games']:,} fresh games", *conditions, f"seed {players[0]['seed']}"])
    rows = [(player["player"], *row) for player in players for row in _rows(player, metrics)]
    yield from table([("player", "", "mean", "95% interval", "min", "max"), *rows])
    if differences := report["differences"]:
        yield f"Paired differences from {players[0]['player']}:"
        rows = [(each["player"], *row[:3]) for each in differences for row in _rows(each, metrics)]
        yield from table([("player", "", "mean", "95% interval"), *rows])
    yield from _details(players)


def weaknesses(report: Report) -> Lines:
    yield f"{report['games']:,} fresh games against {report['bots']:,} random bots, seed {report['seed']}"
    rows = [(report["player"], *row[:3]) for row in _rows(report, [WIN_RATE])]
    yield from table([("player", "", "mean", "95% interval"), *rows])
    yield f"Its worst opponents, on {report['worst'][0]['games']:,} new games each:"
    yield from table([(*row[1:3], each["opponent"]) for each in report["worst"] for row in _rows(each, [WIN_RATE])])
    yield from _details([report])


def episode(report: Report) -> Lines:
    players = [each | {"player": "".join(filter(str.isprintable, each["player"]))} for each in report["players"]]
    result = "A draw" if report["winner"] is None else f"{players[report['winner']]['player']} won"
    yield f"Ending: {report['ending']} after {report['turns']:,} turns. {result}."
    yield from (f"{each['player']}: {each['fault']}" for each in players if each["fault"])
    yield from _details(players)


def _details(players: Sequence[Report]) -> Lines:
    for heading in (key for key, value in players[0].items() if isinstance(value, dict)):
        yield f"{heading.capitalize()}:"
        rows = [(name, *(_number(each[heading][name]) for each in players)) for name in players[0][heading]]
        yield from table([("", *(player["player"] for player in players)), *rows] if len(players) > 1 else rows)
