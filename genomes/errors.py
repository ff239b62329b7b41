"""The one exception that means "mend your input", as opposed to a fault in the program."""

import difflib
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A user's mistake. The message names the cause and the mend; the command line shows no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    names = list(known)
    same_ending = [each for each in names if each.lower().endswith(("." + name.lower(), ":" + name.lower()))]
    nearest = same_ending or difflib.get_close_matches(name.lower(), names, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return InputError(f"Unknown {kind} {name!r}. {hint}")


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turns a failed import into the command that mends it."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f'{purpose} needs the {extra} extra ({error}). In the evoplay folder, run: pip install ".[{extra}]"'
        ) from None


@contextmanager
def exits_refused() -> Iterator[None]:
    """Round the user's code, whose `sys.exit()` would end the program as if all had gone well."""
    try:
        yield
    except SystemExit as ending:
        place = traceback.extract_tb(ending.__traceback__)[-1]
        raise InputError(
            f"Your code called sys.exit() ({place.filename}, line {place.lineno}). End a game by returning its score."
        ) from None
