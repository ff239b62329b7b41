"""Runs anyone's Kaggle `main.py` as Kaggle does, and keeps a record of what goes wrong."""

import io
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from envs.crawl.kaggle.game import ORDERS, OVERAGE_SECONDS

FAULTS = ("crashes", "timeouts", "invalid_answers", "illegal_orders")

log = logging.getLogger("evoplay.submission")
_reported: set[tuple[Path, str]] = set()


class Struct(dict[str, Any]):
    """Kaggle's observations answer both `obs["step"]` and `obs.step`."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__({key: Struct(value) if isinstance(value, dict) else value for key, value in values.items()})
        self.__dict__.update(self)


class Overrun(BaseException):
    """Not an `Exception`, so that an agent's own catch-all lets it through."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Stops an agent that never answers, where the system has alarms."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def overrun(*_: object) -> None:
        raise Overrun

    previous = signal.signal(signal.SIGALRM, overrun)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _load(path: Path) -> Callable[..., Any]:
    """The last callable that the file defines. Its sibling modules can be imported only while it loads."""
    namespace: dict[str, Any] = {}
    siblings = {each.stem for each in path.parent.iterdir()} - set(sys.modules)
    sys.path.append(str(path.parent))
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), namespace)
    finally:
        sys.path.remove(str(path.parent))
        for name in [name for name in sys.modules if name.partition(".")[0] in siblings]:
            if path.parent in Path(getattr(sys.modules[name], "__file__", None) or "/").parents:
                del sys.modules[name]  # the other agent may have a sibling of the same name
    callables = [value for value in namespace.values() if callable(value)]
    if not callables:
        raise TypeError("the file defines no function")
    return callables[-1]


class Submission:
    """One game of one file. After a crash, a timeout or an invalid answer it idles, as on Kaggle."""

    def __init__(self, path: Path) -> None:
        self.path, self.overage = path, float(OVERAGE_SECONDS)
        self.faults: set[str] = set()
        self._agent: Callable[..., Any] | None = None

    def __call__(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> dict[str, str]:
        if self.faults - {"illegal_orders"}:
            return {}
        own = {uid for uid, robot in observation["robots"].items() if robot[4] == observation["player"]}
        try:
            seen = Struct({**observation, "remainingOverageTime": self.overage})
            answer = self._ask(seen, Struct({**configuration, "__raw_path__": str(self.path)}))
        except Overrun:
            return self._fault("timeouts", "ran out of time")
        except (Exception, SystemExit) as error:
            return self._fault("crashes", f"raised {type(error).__name__}", error)
        if answer is None:
            return {}
        if not isinstance(answer, dict) or not all(isinstance(order, str) for order in answer.values()):
            return self._fault("invalid_answers", f"answered {answer!r:.80}, not a dict of strings")
        for uid, order in answer.items():
            if order not in ORDERS or uid not in own:
                self._fault(
                    "illegal_orders", "ordered a robot not its own" if order in ORDERS else f"ordered {order!r:.80}"
                )
        return answer

    def _ask(self, observation: Struct, configuration: Struct) -> Any:
        printed, started, allowed = io.StringIO(), time.perf_counter(), configuration["actTimeout"]
        try:
            with redirect_stdout(printed), redirect_stderr(printed), _time_limit(allowed + self.overage):
                self._agent = self._agent or _load(self.path)
                count = self._agent.__code__.co_argcount if hasattr(self._agent, "__code__") else 2
                answer = self._agent(*(observation, configuration)[:count])
        finally:
            if printed.getvalue():
                log.info("%s printed: %s", self.path, printed.getvalue().rstrip())
        self.overage -= max(0.0, time.perf_counter() - started - allowed)
        if self.overage < 0:
            raise Overrun
        return answer

    def _fault(self, fault: str, what: str, error: BaseException | None = None) -> dict[str, str]:
        self.faults.add(fault)
        if (self.path, what) not in _reported:  # every game is counted, but the log need not repeat itself
            _reported.add((self.path, what))
            log.warning("%s %s", self.path, what, exc_info=error)
        return {}
