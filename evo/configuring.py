"""From a preset, a TOML file or a task, and the user's overrides, to a checked config."""

import copy
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from envs.code import Code
from envs.league import League
from envs.metrics import WIN_RATE
from envs.play import Play
from envs.registry import play_of
from envs.settings import LEAGUE, NetworkSettings, lowered
from evo import algorithms
from evo.config import AlgorithmSettings, Config, flattened, game_of
from evo.storage.plain import encode
from evo.training.scaling import scaled
from genomes.errors import InputError, exits_refused, unknown

PRESETS = Path(__file__).parent / "presets"

Tables = dict[str, Any]
Source = str | os.PathLike[str] | Callable[..., Any] | object


@dataclass(frozen=True)
class Setup:
    """All that a run starts from."""

    name: str
    config: Config
    code: Code
    play: Play


def presets() -> dict[str, str]:
    """Each preset, with the comment on its first line."""
    paths = sorted(PRESETS.glob("*.toml"), key=lambda path: path.stem)
    return {path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths}


def set_up(source: Source, overrides: Mapping[str, Any]) -> Setup:
    """Applies overrides such as `{"task.rows": 8}`, and makes the game. A setting takes effect or is refused."""
    if isinstance(source, str) and re.fullmatch(r"[\w.]+:\w+", source):
        name, code, written = source.partition(":")[2], Code(), {"task": {"name": source}}
    elif isinstance(source, str | os.PathLike):
        path = _config_path(source)
        name, code, written = path.stem, Code(folders=(path.resolve().parent,)), _read(path)
    else:
        from envs.sources import table_for

        code = Code()
        written = {"task": table_for(source, code)}
        name = re.sub(r"\W+", "", next(iter(code.objects)).rpartition(":")[2].rpartition(".")[2])
    tables = _overridden(written, overrides, code)
    config = make_config(tables, code)
    encode(config.tables())  # what a checkpoint could not give back is refused now
    play = config.play(code)
    _refuse_unused(config, play, code, written, tables, _keys_of(_overridden({}, overrides, code)))
    if play.has_own_units and config.network.scale_inputs is not False:
        with exits_refused():
            play.networks = scaled(play)
    network = NetworkSettings() if play.has_own_networks else config.network.in_full(next(iter(play.networks.values())))
    return Setup(name, config.model_copy(update={"network": network}), code, play)


def reconfigured(
    config: Config, overrides: Mapping[str, Any], code: Code, check: Callable[[str], None]
) -> tuple[Config, Play]:
    """A run's config with overrides. `check` gets the name of each setting that they change, and may refuse it."""
    tables, before, given = _assigned(config.tables(), overrides, code), config.flat(), _assigned({}, overrides, code)
    keys = {key for key, value in flattened(given).items() if encode(value, key) != encode(before.get(key))}
    for key in sorted(keys):
        check(key)
    for name, table in given.items():  # a table that is given whole is laid over the run's own
        if isinstance(table, dict) and isinstance(config.tables().get(name), dict):
            tables[name] = config.tables()[name] | tables[name]
    new = make_config(tables, code).model_copy(update={"network": config.network})
    if new.game != config.game:
        raise InputError("The setting task.name cannot change to another game: the networks are made for this one.")
    play = new.play(code)
    _refuse_unused(new, play, code, {}, given, _keys_of(given))
    return new, play


def _config_path(source: str | os.PathLike[str]) -> Path:
    name, path = os.fspath(source), Path(source).expanduser()
    if name.lower() in presets():
        return PRESETS / f"{name.lower()}.toml"
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return path
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"There is no config file at {path}.")
    raise unknown("preset", name, presets())


def _read(path: Path) -> Tables:
    try:
        return _lower_keys(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except RecursionError:
        raise InputError(f"{path} has arrays or tables that are nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path} is not a TOML file in UTF-8: {error}.") from None


def _lower_keys(table: Mapping[str, Any], depth: int = 2) -> Tables:
    """Deeper tables hold other code's arguments, which keep their case."""
    keyed = {
        key.lower(): _lower_keys(value, depth - 1) if isinstance(value, dict) and depth > 1 else value
        for key, value in table.items()
    }
    if len(keyed) < len(table):
        raise InputError(f"Two of the settings {', '.join(table)} differ only in letter case.")
    return keyed


def _overridden(written: Tables, overrides: Mapping[str, Any], code: Code) -> Tables:
    """Settings that were written for one algorithm, or for its kind of network, fall away when another is named."""
    tables = _assigned(written, overrides, code)
    before, after = (_algorithm_name(each) for each in (written, tables))
    if before == after or not written:
        return tables
    kept = dict(written)
    kept["algorithm"] = _only(written.get("algorithm"), "restart_every")
    if algorithms.network_kind(before, code) != algorithms.network_kind(after, code):
        kept["network"] = _only(written.get("network"), "recurrent", "scale_inputs", "precision")
    return _assigned(kept, overrides, code)


def _only(table: Any, *names: str) -> Tables:
    return {name: table[name] for name in names if name in table} if isinstance(table, dict) else {}


def _algorithm_name(tables: Tables) -> str:
    table = tables.get("algorithm")
    name = str(table.get("name", "genetic")) if isinstance(table, dict) else "genetic"
    return name if ":" in name else lowered(name)


def _assigned(written: Tables, overrides: Mapping[str, Any], code: Code) -> Tables:
    tables = copy.deepcopy(written)
    for key, value in overrides.items():
        parts = key.strip().split(".")
        *parents, last = [part.lower() for part in parts[:2]] + parts[2:]
        table = tables
        for parent in parents:
            inner = table.get(parent, {})
            if not isinstance(inner, dict):
                raise InputError(f"Unknown setting {key!r}: {parent} is not a table.")
            table[parent] = dict(inner)  # the caller's own tables are left alone
            table = table[parent]
        table[last] = _lower_keys(value, 1) if isinstance(value, dict) and not parents else value
    if isinstance(task := tables.get("task"), dict) and ":" not in str(task.get("name")):  # one of our games
        tables["task"] = {key: code.name_of(each) if callable(each) else each for key, each in task.items()}
    if isinstance(tables.get("algorithm"), dict):
        tables["algorithm"] = algorithms.with_names(tables["algorithm"], code)
    return tables


def make_config(tables: Tables, code: Code) -> Config:
    """The tables, checked, with the defaults of the task and of the algorithm written out."""
    if not isinstance(tables.get("task"), dict) or not isinstance(tables["task"].get("name"), str):
        raise InputError('The config needs a [task] table with a name, such as name = "snake".')
    name = _algorithm_name(tables)
    known = {
        "task": play_of(game_of(tables["task"]["name"])).Settings,
        "network": NetworkSettings().table,
        "algorithm": algorithms.settings_table(algorithms.find(name, code)),
    }
    config = Config.parse(
        tables, also_known=[f"{key}.{each}" for key, table in known.items() for each in table.names()]
    )
    own_settings = algorithms.checked_settings(name, config.algorithm.others, code)
    algorithm = AlgorithmSettings(name=name, restart_every=config.algorithm.restart_every, **own_settings)
    network = config.network
    if kind := algorithms.network_kind(name, code):
        if network.kind != kind and "kind" in network.model_fields_set:
            raise InputError(f"The algorithm {name} needs network.kind = {kind!r}. Leave that setting out.")
        network = network.model_copy(update={"kind": kind})
    elif owner := algorithms.owner_of(network.kind):
        raise InputError(f"Only one algorithm breeds that kind of network. Set algorithm.name={owner}.")
    return config.model_copy(
        update={"task": config.task_settings().plain(), "network": network, "algorithm": algorithm}
    )


def _keys_of(tables: Tables) -> set[str]:
    return {f"{name}.{key}" for name, table in tables.items() if isinstance(table, dict) for key in table}


def _unused(config: Config, code: Code) -> dict[str, str]:
    of_origin = config.task_settings().of_origin if config.start_from else ()
    reasons = {
        "task": config.task_settings().unused() | dict.fromkeys(of_origin, "start_from gives the first genome"),
        "network": config.network.unused(),
        "algorithm": algorithms.unused(config, code),
        "training": config.training.unused(),
    }
    return {f"{table}.{key}": reason for table, keys in reasons.items() for key, reason in keys.items()}


def _unused_by_league(play: Play) -> dict[str, str]:
    of_champions = ["training.league", "training.exploit_every", "training.exploit_for"]
    if not isinstance(play.opponents, League):
        return dict.fromkeys([*of_champions, "training.focus"], "this game has no opponent")
    named = set(play.opponent_names) - {LEAGUE}
    keeps_own = LEAGUE in play.opponent_names
    reasons = {} if keeps_own else dict.fromkeys(of_champions, f'task.opponents leaves out "{LEAGUE}"')
    if max(map(len, [named, *(play.opponents.divisions.values() if keeps_own else ())])) < 2:
        reasons["training.focus"] = "there is no choice of opponents. Name several in task.opponents"
    if WIN_RATE not in play.metrics:
        reasons["training.focus"] = "this game gives no win_rate"
    return reasons


def _refuse_unused(config: Config, play: Play, code: Code, written: Tables, tables: Tables, changed: set[str]) -> None:
    given = _keys_of(tables)
    reasons = {key: reason for key, reason in _unused(config, code).items() if key in given}
    if reasons.keys() - changed:  # a file's setting is not at fault if it took effect until the user overrode another
        try:
            at_fault = changed | _unused(make_config(written, code), code).keys()
        except InputError:
            at_fault = given
        reasons = {key: reason for key, reason in reasons.items() if key in at_fault}
    if play.has_own_networks:
        reasons |= {key: "the task's class sets its own networks" for key in given if key.startswith("network.")}
    elif config.network.scale_inputs and not play.has_own_units:
        reasons["network.scale_inputs"] = "this game's inputs are of the right size already"
    at_fault = changed if "task.opponents" in changed else given  # a preset is written for its own opponents
    reasons |= {key: reason for key, reason in _unused_by_league(play).items() if key in at_fault}
    for key, reason in sorted(reasons.items()):
        raise InputError(f"The setting {key} would have no effect: {reason}. Leave it out.")
