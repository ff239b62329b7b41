"""The process in which one `main.py` runs, apart from its opponent and from the game. It is run as a script.

It reads a line of JSON for each move, and answers with one.
"""

import faulthandler
import json
import os
import queue
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np


class Struct(dict[str, Any]):
    """Kaggle's observations answer both `obs["step"]` and `obs.step`."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.__dict__.update(self)


def forget_siblings(folder: Path) -> None:
    """Each game starts afresh. Libraries stay loaded."""
    for name, module in list(sys.modules.items()):
        attributes = getattr(module, "__dict__", {})
        places = [attributes.get("__file__"), *(attributes.get("__path__") or ())]
        paths = [Path(place) for place in places if isinstance(place, str) and "site-packages" not in place]
        if name != "__main__" and any(
            folder in path.parents and not path.is_relative_to(sys.base_prefix) for path in paths
        ):
            del sys.modules[name]


def load(path: Path) -> Callable[..., Any]:
    """The last callable that the file defines. Its folder is on Python's path only while it loads."""
    source = path.read_text("utf-8")
    if source.startswith("\N{BYTE ORDER MARK}"):
        raise SyntaxError("the file starts with a byte-order mark, on which Kaggle fails. Save it as UTF-8 without one")
    namespace: dict[str, Any] = {}
    sys.path.append(str(path.parent))
    exec(compile(source, path, "exec", dont_inherit=True), namespace)
    sys.path.pop()
    callables = [value for value in namespace.values() if callable(value)]
    if not callables:
        raise TypeError("the file defines no function")
    return callables[-1]


def reply_to(answer: Any) -> dict[str, Any]:
    if not isinstance(answer, dict):  # Kaggle takes it for no orders
        return {"orders": {}}
    if not all(isinstance(order, str) for order in answer.values()):
        return {"fault": "invalid_answers", "what": f"answered {answer!r:.80}, not a dict of strings"}
    return {"orders": {str(uid): order for uid, order in answer.items()}}


def serve(path: Path, requests: Iterable[str], send: Callable[[str], object]) -> None:
    agent, search_path, folder = None, list(sys.path), Path.cwd()
    for line in requests:
        request = json.loads(line, object_hook=Struct)
        if request["seed"]:  # a new game
            agent, sys.path[:] = None, search_path
            os.chdir(folder)
            forget_siblings(path.parent)
            random.seed(request["seed"])
            np.random.seed(random.getrandbits(32))
        faulthandler.dump_traceback_later(request["seconds"], exit=True)  # no `except` can catch this
        started = time.perf_counter()
        try:
            agent = agent or load(path)
            count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
            reply = reply_to(agent(*request["arguments"][:count]))
        except BaseException as error:
            what = f"raised {type(error).__name__}: {error}"
            reply = {"fault": "crashes", "what": what, "traceback": traceback.format_exc()}
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.flush()
        send(json.dumps(reply | {"seconds": time.perf_counter() - started}) + "\n")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the agent prints goes to stderr
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in incoming:
            requests.put(line)
        os._exit(0)  # the game's process is gone

    threading.Thread(target=listen, daemon=True).start()
    serve(Path(sys.argv[1]), iter(requests.get, None), outgoing.write)


if __name__ == "__main__":
    main()
