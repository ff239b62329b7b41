"""The `evo` command. Modules are imported inside commands, so that `evo --help` answers at once."""

import sys

from evo.cli.commands import app


def main() -> None:
    try:
        app(prog_name="evo")
    except Exception as error:
        from genomes import InputError

        if not isinstance(error, InputError):
            raise
        sys.exit("\n".join([f"Error: {error}", *getattr(error, "__notes__", [])]))
