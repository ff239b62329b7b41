"""The base of all settings tables, and the table that shapes a game's networks."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from genomes import InputError, Network
from genomes.errors import unknown
from genomes.kinds import KINDS


def lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _names_of_players(value: Any) -> Any:
    players = [value] if isinstance(value, str | os.PathLike) else value
    if not isinstance(players, list | tuple):
        return value
    names = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in players]
    return [LEAGUE if lowered(name) == LEAGUE else name for name in names]


AnyCase = BeforeValidator(lowered)
LEAGUE = "league"  # among `task.opponents`: the game's own
Opponents = Annotated[tuple[str, ...], BeforeValidator(_names_of_players), Field(min_length=1)]


class Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True, arbitrary_types_allowed=True
    )

    of_origin: ClassVar[tuple[str, ...]] = ()
    """The settings that only shape the genome that a run starts from."""

    @classmethod
    def names(cls) -> list[str]:
        """Every setting, with dots between the names of nested tables."""
        names: list[str] = []
        for name, field in cls.model_fields.items():
            kind = field.annotation
            nested = kind.names() if isinstance(kind, type) and issubclass(kind, Table) else []
            names += [f"{name}.{each}" for each in nested] or [name]
        return names

    @classmethod
    def parse(cls, values: Mapping[str, Any], prefix: str = "", also_known: Sequence[str] = ()) -> Self:
        """The table with these values, or an `InputError` that names the first bad one."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
        name = prefix + ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise unknown("setting", name, [*(prefix + each for each in cls.names()), *also_known])
        if problem["type"] == "value_error":
            raise InputError(str(problem["ctx"]["error"]))
        if problem["type"] == "missing":
            raise InputError(f"The setting {name} is missing.")
        raise InputError(f"Bad setting {name} = {problem['input']!r:.80}: {problem['msg']}.")

    def plain(self) -> dict[str, Any]:
        """The settings as a file would give them. `arguments` belong to other code, and stay exactly as given."""
        tables = self.model_dump(mode="json", exclude={"arguments"})
        return tables | {name: value for name, value in self if name == "arguments"}

    def unused(self) -> dict[str, str]:
        """The settings on which the others leave no effect, each with the reason."""
        return {}


class OpenTable(Table):
    """Its other keys are checked once it is known whose they are."""

    model_config = ConfigDict(extra="allow")

    @property
    def others(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


@cache
def table_of(maker: Callable[..., Any], *supplied: str) -> type[Table]:
    """The settings that a function or a class takes, apart from the arguments that it is `supplied` with."""
    fields: dict[str, Any] = {}
    takes_any = False
    for name, parameter in inspect.signature(maker, eval_str=True).parameters.items():
        takes_any |= parameter.kind is parameter.VAR_KEYWORD
        if name not in supplied and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            default = ... if parameter.default is parameter.empty else parameter.default
            # A config's keys arrive in lower case.
            fields[name] = _type_of(parameter), Field(default, validation_alias=name.lower())
    return create_model("Settings", __base__=OpenTable if takes_any else Table, **fields)


def _type_of(parameter: inspect.Parameter) -> Any:
    if parameter.annotation is not parameter.empty:
        return parameter.annotation if parameter.default is not None else parameter.annotation | None
    return {bool: bool, int: int | float, float: float, str: str}.get(type(parameter.default), Any)


class NetworkSettings(OpenTable):
    """The `[network]` table: all of a network's shape but its inputs and outputs, which the game decides."""

    kind: Annotated[str, AnyCase] = "perceptron"
    recurrent: bool = False
    scale_inputs: bool | None = None  # by default, where the game's inputs may be in any units

    @property
    def _between(self) -> Callable[..., Network]:
        if self.kind not in KINDS:
            raise unknown("kind of network", self.kind, KINDS)
        return KINDS["recurrent" if self.recurrent and self.kind == "perceptron" else self.kind].between

    @property
    def table(self) -> type[Table]:
        """The settings of this kind of network."""
        return table_of(self._between, "inputs", "outputs")

    def _resolved(self, defaults: Mapping[str, Any]) -> Table:
        offered = {**defaults, "recurrent": self.recurrent}
        values = {name: value for name, value in offered.items() if name in self.table.model_fields}
        values |= {name: lowered(value) for name, value in self.others.items()}
        return self.table.parse(values, "network.", ["network.kind", "network.recurrent", "network.scale_inputs"])

    def network(self, inputs: int, outputs: int, **defaults: Any) -> Network:
        """`defaults` are the game's own, for settings on which the user is silent."""
        network = self._between(inputs, outputs, **dict(self._resolved(defaults)))
        network.check()
        if self.recurrent and network.stateless:
            raise InputError(f"A network of the kind {self.kind!r} cannot be recurrent. Leave network.recurrent out.")
        return network

    def in_full(self, made: Network) -> "NetworkSettings":
        """With every default written out, as it went into a network that was made from this table."""
        defaults = {name: getattr(made, name) for name in self.table.model_fields if hasattr(made, name)}
        return self.model_copy(update=self._resolved(defaults).plain())

    def unused(self) -> dict[str, str]:
        has_no_layer = self.kind == "perceptron" and self.others.get("hidden") in ([], ())
        return {"activation": "there is no hidden layer"} if has_no_layer else {}
