"""Gathers the log records of worker processes into one file, each record whole."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from logging.handlers import QueueHandler, QueueListener
from multiprocessing.context import BaseContext
from pathlib import Path

from multiprocessing_logging import MultiProcessingHandler

FORMAT = "%(asctime)s %(processName)s %(levelname)s %(name)s: %(message)s"
PATIENCE_SECONDS = 1.0


class LogRelay:
    """multiprocessing-logging needs `fork`, and silently drops records without it; `spawn` gets a plain queue."""

    make_handler: Callable[[], logging.Handler]
    """Called in a worker."""

    def __init__(self, context: BaseContext, path: Path | None) -> None:
        self._sink = (
            logging.StreamHandler() if path is None else logging.FileHandler(path, encoding="utf-8", delay=True)
        )
        self._sink.setFormatter(logging.Formatter(FORMAT))
        if context.get_start_method() == "fork":
            handler = MultiProcessingHandler("workers", self._sink)
            self.make_handler, self._queue, self._stop = lambda: handler, handler.queue, handler.close
        else:
            self._queue = context.Queue()
            listener = QueueListener(self._queue, self._sink)
            listener.start()
            self.make_handler, self._stop = partial(QueueHandler, self._queue), listener.stop

    def settle(self) -> None:
        """Gives the records on their way a moment to arrive, before their senders are killed."""
        time.sleep(0.1)

    def close(self) -> None:
        # A killed worker may hold the queue's lock for ever, so nothing here waits for the queue without limit.
        self._queue.cancel_join_thread()
        stopping = threading.Thread(target=self._stop, daemon=True)
        stopping.start()
        stopping.join(PATIENCE_SECONDS)
        while stopping.is_alive() and not self._queue.empty():
            stopping.join(PATIENCE_SECONDS)
        self._sink.close()
