"""The `[task]` table that stands for an object given from Python."""

import inspect
import sys
from typing import Any

from envs.code import Code
from envs.code.finding import is_importable
from envs.game.base import Game


def table_for(source: Any, code: Code) -> dict[str, Any]:
    settings = {}
    if isinstance(source, Game):
        source, settings = type(source), vars(source)["_schema"].given
    name = code.name_of(source)
    if _gives_environments(source):
        return {"name": "gym", "make": name, "importable": is_importable(source)}
    return {"name": name, "importable": is_importable(source), **settings}


def _gives_environments(source: Any) -> bool:
    """Whether it is a Gymnasium environment, its class, or a function that takes no policy and so must make one."""
    gymnasium = sys.modules.get("gymnasium")
    if gymnasium and issubclass(source if inspect.isclass(source) else type(source), gymnasium.Env):
        return True
    if inspect.isclass(source) or not callable(source) or hasattr(source, "evaluate"):
        return False
    parameters = inspect.signature(source).parameters.values()
    return not any(each.default is each.empty and each.kind is not each.VAR_KEYWORD for each in parameters)
