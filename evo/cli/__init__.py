"""The `evo` command. Modules are imported inside commands, so that `evo --help` answers at once."""

import io
import os
import sys
import warnings

from evo.cli.commands import app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot take every name
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app(prog_name="evo")
    except SystemExit as ending:
        if isinstance(ending.code, int) and ending.code > 128:  # a signal: do not wait for a long game on a thread
            sys.stdout.flush()
            os._exit(ending.code)
        raise
    except Exception as error:
        from genomes import InputError

        if not isinstance(error, InputError):
            raise
        sys.exit("\n".join([f"Error: {error}", *getattr(error, "__notes__", [])]))
