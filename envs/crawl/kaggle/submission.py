"""Runs anyone's Kaggle `main.py` as Kaggle does, and keeps a record of what goes wrong."""

import atexit
import json
import logging
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from envs.crawl.kaggle.game import ORDERS, OVERAGE_SECONDS

FAULTS = ("crashes", "timeouts", "invalid_answers", "illegal_orders")
HOST = Path(__file__).with_name("host.py")

log = logging.getLogger("evoplay.submission")
_reported: set[tuple[Path, str]] = set()


class Host:
    """A process that runs one file, game after game. Starting one costs more than a game."""

    def __init__(self, path: Path) -> None:
        self.path, self.owner, self.is_busy = path, os.getpid(), False
        environment = os.environ | {"PYTHONHASHSEED": "0"}  # so that the order of a set of names repeats
        command = [sys.executable, "-P", str(HOST), str(path)]
        self.process: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        atexit.register(self.close)

    def can_run(self, path: Path) -> bool:
        return (self.path, self.owner) == (path, os.getpid()) and not self.is_busy and self.process.poll() is None

    def ask(self, request: Mapping[str, Any]) -> dict[str, Any] | None:
        """None if the process dies instead."""
        self.is_busy = True
        with suppress(OSError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        line = self.process.stdout.readline()
        self.is_busy = not line
        return json.loads(line) if line else None

    def close(self) -> None:
        atexit.unregister(self.close)
        if self.owner == os.getpid():
            self.process.kill()
            with suppress(OSError):
                self.process.communicate()


class _Idle(threading.local):
    """The hosts of the games that this thread ended last."""

    def __init__(self) -> None:
        self.hosts: list[Host] = []


_idle = _Idle()
MOST_IDLE = 2


def _host_for(path: Path) -> Host:
    for host in _idle.hosts:
        if host.can_run(path):
            _idle.hosts.remove(host)
            return host
    return Host(path)


def _release(host: Host) -> None:
    _idle.hosts.append(host)
    while len(_idle.hosts) > MOST_IDLE:
        _idle.hosts.pop(0).close()


class Submission:
    """One game of one file. After a crash, a timeout or an invalid answer it idles, as on Kaggle."""

    def __init__(self, path: Path, seed: int, seat: int) -> None:
        self.path, self.overage = path, float(OVERAGE_SECONDS)
        self.faults: set[str] = set()
        self._host = _host_for(path)
        weakref.finalize(self, _release, self._host)  # games may run side by side, so it is this one's till the end
        self._seed = f"{seed} {seat}"  # sent with the first move, so that an agent that throws dice repeats itself

    @property
    def has_failed(self) -> bool:
        return bool(self.faults - {"illegal_orders"})

    def __call__(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> dict[str, str]:
        if self.has_failed:
            return {}
        reply = self._ask(observation, configuration)
        if "fault" in reply:
            self._note(reply["fault"], reply["what"], reply.get("traceback", ""))
            return {}
        own = {uid for uid, robot in observation["robots"].items() if robot[4] == observation["player"]}
        for uid, order in reply["orders"].items():
            if order not in ORDERS:
                self._note("illegal_orders", f"ordered {order!r:.80}")
            elif uid not in own:
                self._note("illegal_orders", "ordered a robot not its own")
        return reply["orders"]

    def _ask(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> dict[str, Any]:
        allowed, started = configuration["actTimeout"], time.perf_counter()
        arguments = (
            {**observation, "remainingOverageTime": self.overage},
            {**configuration, "__raw_path__": str(self.path)},
        )
        reply = self._host.ask({"seed": self._seed, "seconds": allowed + self.overage, "arguments": arguments})
        self._seed = ""
        reply = reply or {"fault": "crashes", "what": "ended its process", "seconds": time.perf_counter() - started}
        self.overage -= max(0.0, reply["seconds"] - allowed)
        return reply if self.overage >= 0 else {"fault": "timeouts", "what": "ran out of time"}

    def _note(self, fault: str, what: str, traceback: str = "") -> None:
        self.faults.add(fault)
        if (self.path, what) not in _reported:  # every game is counted, but the log need not repeat itself
            _reported.add((self.path, what))
            log.warning("%s %s", self.path, f"{what}\n{traceback}".rstrip())
