"""The `evo` command. Modules are imported inside commands, so that `evo --help` answers at once."""

import os
import sys

from evo.cli.commands import app


def main() -> None:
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
