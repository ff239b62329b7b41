"""Users' code that a config or a checkpoint names as `module:name`: where it is, and whether it may run.

A file may come from anyone. So it reaches only what can be seen, before anything is imported, to be a game, an
algorithm or an operator; and a checkpoint never brings code along from a folder that the user has not trained in.
"""

from envs.code.finding import Code
from envs.code.roles import ALGORITHM, ENVIRONMENTS, FITNESS, GAME, MAKER, OPERATOR, SENSORS

__all__ = ["ALGORITHM", "ENVIRONMENTS", "FITNESS", "GAME", "MAKER", "OPERATOR", "SENSORS", "Code"]
