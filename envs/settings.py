"""The base of all settings tables, and the table that shapes a game's networks."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, PositiveInt, ValidationError

from genomes import InputError, Network, Perceptron
from genomes.errors import unknown

AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Activation = Annotated[Literal["linear", "relu", "tanh", "sigmoid", "abs"], AnyCase]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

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
        raise InputError(f"Bad setting {name} = {problem['input']!r}: {problem['msg']}.")


class Blueprint(Table):
    """The `[network]` table: all of a network's shape but its inputs and outputs, which the game decides."""

    hidden: tuple[PositiveInt, ...] = (8,)
    activation: Activation = "tanh"
    output: Activation = "linear"
    bias: bool = True

    def network(self, inputs: int, outputs: int) -> Network:
        network = Perceptron((inputs, *self.hidden, outputs), self.activation, self.output, self.bias)
        network.check()
        return network
