"""Recognises a game, an algorithm, an operator or a part of a game from its source alone."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from envs.code.modules import LONGEST_CHAIN, Definition, Module

MENTIONS_ENVIRONMENTS = r"gym|[eE]nv(?!iron\b)|[wW]rapper"
INDIVIDUALS = r"(ind|individual|genome|parent|mother|population)s?_?\d?"
OF_SENSORS, OF_FITNESS = "snake|inputs", "game|figures"


class Role(NamedTuple):
    noun: str
    example: str
    looks_like: str
    is_recognised: Callable[[Module, str], bool]
    methods: tuple[set[str], ...] = ()  # a class in this role has all those of one set
    parameters: str = "$^"  # a function in this role has a parameter that matches

    def is_recognised_running(self, found: object) -> bool:
        """For what a notebook defines, which has no file to read."""
        if inspect.isfunction(found) and self is MAKER:
            return bool(re.search(MENTIONS_ENVIRONMENTS, " ".join([found.__name__, *found.__code__.co_names])))
        if inspect.isfunction(found):
            return any(re.fullmatch(self.parameters, name) for name in inspect.signature(found).parameters)
        return any(names <= set(dir(found)) for names in self.methods)


def _parameters(function: ast.stmt | None) -> list[str]:
    if not isinstance(function, ast.FunctionDef):
        return []
    return [each.arg for each in (*function.args.posonlyargs, *function.args.args)]


def _members(definition: Definition | None, chain: int = LONGEST_CHAIN) -> dict[str, ast.stmt]:
    """A class's methods, with those that it inherits. Each base's own name is among them too."""
    if not (definition and chain and isinstance(kind := definition.statement, ast.ClassDef)):
        return {}
    members: dict[str, ast.stmt] = {}
    for base in map(ast.unparse, reversed(kind.bases)):
        members |= _members(definition.module.definition(base), chain - 1) | {base.rpartition(".")[2]: kind}
    return members | {node.name: node for node in kind.body if isinstance(node, ast.FunctionDef)}


def _calls(function: ast.stmt, parameter: str) -> bool:
    called = (ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call))
    return not {parameter, f"{parameter}.act"}.isdisjoint(called)


def _is_game(module: Module, name: str) -> bool:
    definition = module.definition(name)
    if definition is None:
        return False
    members, parameters = _members(definition), _parameters(definition.statement)
    is_class_task = "seeds" in _parameters(members.get("evaluate")) or {"evaluate", "Task"} <= set(members)
    if is_class_task or {"observe", "step", "Game"} <= set(members):
        return True
    if len(parameters) < 2:
        return False
    takes_policy = parameters[0] in ("policy", "agent") or _calls(definition.statement, parameters[0])
    takes_seed = "seed" in parameters[1:3]
    return (takes_policy and takes_seed) if definition.module.is_installed else (takes_policy or takes_seed)


def _is_algorithm(module: Module, name: str) -> bool:
    members = _members(module.definition(name))
    return {"ask", "tell"} <= set(members) and "genes" in _parameters(members.get("__init__"))


def _is_operator(module: Module, name: str) -> bool:
    definition = module.definition(name)
    if definition is None or not (parameters := _parameters(definition.statement)):
        return False
    takes_individuals = re.fullmatch(INDIVIDUALS, parameters[0])
    is_named_so = re.search(r"sel|mate|cx|cross|mut", name.lower()) and not definition.module.is_installed
    return bool(takes_individuals or is_named_so)


def _is_own_function(module: Module, name: str, count: int, parameters: str, names: str) -> bool:
    definition = module.definition(name)
    if definition is None or definition.module.is_installed or len(own := _parameters(definition.statement)) < count:
        return False
    return bool(re.search(names, name.lower())) or any(re.fullmatch(parameters, each) for each in own)


def _holds_environments(module: Module, name: str) -> bool:
    if module.name.partition(".")[0] == "gymnasium":
        return module.name.startswith("gymnasium.envs")
    return b"gym" in module.source and b"register" in module.source and not module.name.endswith("__main__")


def _makes_environments(module: Module, name: str) -> bool:
    definition = module.definition(name)
    if definition is None or definition.module.is_installed:
        return False
    if isinstance(definition.statement, ast.ClassDef):
        return {"reset", "step"} <= set(_members(definition))
    uses_gymnasium = b"gymnasium" in definition.module.source
    return uses_gymnasium and bool(re.search(MENTIONS_ENVIRONMENTS, ast.unparse(definition.statement)))


GAME = Role(
    "game",
    "my_game:play",
    "a function of (policy, seed), an evo.Game or an evo.Task",
    _is_game,
    ({"evaluate"}, {"observe", "step"}),
    "policy|seed",
)
ALGORITHM = Role(
    "algorithm",
    "my_search:Climber",
    "a class of (population, genes) with ask and tell",
    _is_algorithm,
    ({"ask", "tell"},),
)
OPERATOR = Role(
    "operator", "my_operators:mutate", "a function of DEAP's individuals", _is_operator, parameters=INDIVIDUALS
)
MAKER = Role(
    "maker of environments",
    "my_envs:make",
    "a function of your own that makes an environment, or its class",
    _makes_environments,
    ({"reset", "step"},),
)
SENSORS = Role(
    "sensor function",
    "my_snake:sense",
    "a function of your own, of (snake, inputs)",
    partial(_is_own_function, count=2, parameters=OF_SENSORS, names="sens"),
    parameters=OF_SENSORS,
)
FITNESS = Role(
    "fitness function",
    "my_snake:fitness",
    "a function of your own, of (game)",
    partial(_is_own_function, count=1, parameters=OF_FITNESS, names="fitness"),
    parameters=OF_FITNESS,
)
ENVIRONMENTS = Role("environment", "my_envs:Grid-v0", "a module that calls gymnasium.register", _holds_environments)
