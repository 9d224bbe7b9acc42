"""The numbers that a strategy declares, and that a user or `tune` may set."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

from railbird.errors import InputError
from railbird.wording import suggestion


class Parameter(NamedTuple):
    value: float
    low: float
    high: float


def declared_by(owner: str, make: object) -> dict[str, Parameter]:
    """A class's `PARAMETERS`, checked."""
    written = getattr(make, "PARAMETERS", {})
    if not isinstance(written, Mapping):
        raise InputError(f'{owner}: PARAMETERS is a dict, such as {{"size": (3, 2, 5)}}')
    for name, numbers in written.items():
        shaped = isinstance(name, str) and isinstance(numbers, tuple | list) and len(numbers) == 3
        if not (shaped and all(_is_number(each) and abs(each) < math.inf for each in numbers)):
            raise InputError(f"{owner}: the parameter {name!r} needs (value, low, high), not {numbers!r}")
    declared = {name: Parameter(*numbers) for name, numbers in written.items()}
    return overridden(owner, declared, values_of(declared))


def overridden(
    owner: str, declared: Mapping[str, Parameter], values: Mapping[str, float]
) -> dict[str, Parameter]:
    """Every declared parameter, with `values` in place of the defaults."""
    result = dict(declared)
    for name, value in values.items():
        _, low, high = named(owner, declared, name)
        if not (_is_number(value) and low <= value <= high):
            raise InputError(f"{owner}: {name} runs from {low:g} to {high:g}, not {value!r}")
        result[name] = Parameter(value, low, high)
    return result


def named(owner: str, declared: Mapping[str, Parameter], name: str) -> Parameter:
    if name not in declared:
        raise InputError(f"{owner} has no parameter {name!r}{suggestion(str(name), declared)}")
    return declared[name]


def values_of(declared: Mapping[str, Parameter]) -> dict[str, float]:
    return {name: parameter.value for name, parameter in declared.items()}


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
