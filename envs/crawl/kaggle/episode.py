"""An episode in Kaggle's JSON. It is read from its recorded states, so one under older rules shows too."""

import json
import math
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from envs.crawl.diagnostics import FIGURES, Observer, Tally, after_turn, before_turn, open_tally
from envs.crawl.engine.configuration import complete
from envs.crawl.engine.phases import resolve
from envs.crawl.engine.rules import FACTORY, IDLE, KINDS, MAX_STEPS
from envs.crawl.engine.view import ROBOT_FIELDS
from envs.crawl.engine.world import ALIVE, BOTH_LOST, ENDINGS, LAST_TURN, ONE_SCROLLED, UNFINISHED, World, new_world
from envs.crawl.figures import tallied
from envs.crawl.kaggle.recorded import State, read_state
from envs.drawing.film import Film, Frames
from genomes import InputError
from genomes.jit import new

MOST_BYTES = 1 << 29
HEALTHY = ("ACTIVE", "INACTIVE", "DONE")


class Episode:
    def __init__(self, path: Path) -> None:
        self.path, document = path, _read(path)
        try:
            self.settings = complete(document["configuration"])
            width, height = self.settings["width"], self.settings["height"]
            self.turns = [read_state(step, width, height) for step in document["steps"]]
            names = (document.get("info") or {}).get("TeamNames") or ["first", "second"]
            self.names = [f"{names[seat]}"[:60] for seat in range(2)]
            self.rewards = [state["reward"] for state in document["steps"][-1]]
            if not all(reward is None or math.isfinite(reward) for reward in self.rewards):
                raise ValueError(f"its rewards are {self.rewards}")
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"{path} is not a whole episode of Maze Crawler: {cause}.") from None
        # An agent that failed may have no reward.
        self._standings = [-math.inf if reward is None else reward for reward in self.rewards]
        self.ending, self.tallies = self._go_through()

    def _go_through(self) -> tuple[str, list[Tally]]:
        """Plays each turn's orders from that turn's recorded state, to see which of them took effect."""
        world, watchers = new_world(self.settings), [(new(Observer), new(Tally)) for _ in range(2)]
        for player, watcher in enumerate(watchers):
            open_tally(*watcher, player)
        for step, (turn, following) in enumerate(pairwise(self.turns)):
            if not (turn.has_factory(0) and turn.has_factory(1)):
                break
            _lay_out(world, step, turn, following)
            for watcher in watchers:
                before_turn(world, *watcher)
            resolve(world)
            for watcher in watchers:
                after_turn(world, *watcher)
        alive = [self.turns[-1].has_factory(player) for player in range(2)]
        if all(alive):
            ending = LAST_TURN if len(self.turns) >= self.settings["episodeSteps"] - 1 else UNFINISHED
        elif alive == [fate == ALIVE for fate in world.factory_fate]:
            ending = world.ending
        else:  # its last turn goes otherwise under today's rules
            ending = ONE_SCROLLED if any(alive) else BOTH_LOST
        return ENDINGS[ending], [tally for _, tally in watchers]

    def summary(self) -> dict[str, Any]:
        """What `evo inspect --json` prints."""
        first, second = self._standings
        players = []
        for seat, (name, tally) in enumerate(zip(self.names, self.tallies, strict=True)):
            faults = ((step, turn.statuses[seat]) for step, turn in enumerate(self.turns))
            fault = next((f"{status} on turn {step}" for step, status in faults if status not in HEALTHY), None)
            robots = [fields for fields in self.turns[-1].robots.values() if fields[4] == seat]
            end = {"reward": self.rewards[seat], "robots": len(robots)}
            end["energy"] = sum(fields[3] for fields in robots)
            figures = {each: float(tallied(each, getattr(tally, each))) for each in FIGURES if "accident" not in each}
            diagnostics = {each: None if np.isnan(value) else value for each, value in figures.items()}
            players.append({"player": name, "fault": fault, "at the end": end, "diagnostics": diagnostics})
        winner = None if first == second else int(second > first)
        return {"turns": len(self.turns) - 1, "ending": self.ending, "winner": winner, "players": players}

    def film(self) -> Film:
        from envs.crawl.drawing import Scene

        endings = [""] * (len(self.turns) - 1) + [self.ending]
        return Frames(
            Scene(step, turn.hidden(), self._fog(turn), ending, self._standings)
            for step, (turn, ending) in enumerate(zip(self.turns, endings, strict=True))
        )

    def _fog(self, turn: State) -> np.ndarray:
        rows, columns = np.indices(turn.walls.shape)
        in_sight = np.zeros(turn.walls.shape, bool)
        for kind, column, row, _, owner, *_ in turn.robots.values():
            reach = self.settings[f"vision{KINDS[kind].title()}"]
            in_sight |= (owner == 0) & (abs(rows + turn.south - row) + abs(columns - column) <= reach)
        return turn.discovered * (1 + in_sight)


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is larger than any episode: over {MOST_BYTES >> 20} MB.")
        document = json.loads(path.read_bytes())
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}.") from None
    if not (isinstance(document, dict) and document.get("name") == "crawl" and isinstance(document.get("steps"), list)):
        raise InputError(f'{path} is not an episode of Maze Crawler: it needs "name": "crawl", and "steps".')
    if not 1 <= len(document["steps"]) <= MAX_STEPS:
        raise InputError(f"{path} has {len(document['steps']):,} steps; an episode has 1 to {MAX_STEPS:,}.")
    return document


def _lay_out(world: World, step: int, turn: State, following: State) -> None:
    height, width = turn.walls.shape
    world.step, world.south, world.north, world.ending = step, turn.south, turn.south + height - 1, UNFINISHED
    world.rules.scroll_step[turn.south] = step if following.south > turn.south else -1
    rows: Any = world.rows[turn.south : turn.south + height]
    rows["walls"] = (((turn.walls[:, None] >> np.arange(4)[:, None]) & 1) << np.arange(width)).sum(axis=2)
    for name, cells in (("crystals", turn.crystals), ("nodes", turn.nodes), ("mines", turn.mines)):
        rows[name] = 0
        for column, row in cells:
            rows[name][row - turn.south] |= 1 << column
    for (column, row), energy in turn.crystals.items():
        world.maze.rows[row].crystal_energy[min(column, width - 1 - column)] = energy
    for mine, (cell, (energy, _, owner)) in zip(world.mines, turn.mines.items(), strict=False):
        (mine.column, mine.row), mine.energy, mine.owner = cell, energy, owner
    factories_first = sorted(turn.robots.items(), key=lambda each: each[1][4] if each[1][0] == FACTORY else 2)
    for robot, (uid, fields) in zip(world.robots, factories_first, strict=False):
        for name, value in zip(ROBOT_FIELDS, fields, strict=True):
            setattr(robot, name, value)
        robot.order, robot.fate = following.orders[robot.owner].get(uid, IDLE), ALIVE
    world.robot_count, world.mine_count = len(turn.robots), len(turn.mines)
