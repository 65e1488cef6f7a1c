"""Values that are not quite Python's own, and the plain values that they stand for."""

import operator
from collections.abc import Callable
from math import ceil, floor
from pathlib import PurePath
from typing import Any

PLAIN = frozenset((int, float, bool, str, list, type(None)))


class Traced:
    """A number that knows which variables it was worked out from, which tells `x += 1` from `x = 1`."""

    sources: frozenset[str]


class TracedInt(Traced, int):
    pass


class TracedFloat(Traced, float):
    pass


def traced(value: Any, sources: frozenset[str]) -> Any:
    """What is not a number is returned as it is."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    number = TracedInt(value) if isinstance(value, int) else TracedFloat(value)
    number.sources = sources
    return number


def plain(value: Any) -> Any:
    """A NumPy scalar or a traced number as Python's own, and a Path as text. The rest is kept."""
    if type(value) in PLAIN:
        return value
    if isinstance(value, Traced):
        return int(value) if isinstance(value, int) else float(value)  # type: ignore[arg-type]
    # NumPy loads late, so its scalars are known by their module, and from its arrays by having no axes.
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return float(value) if value.dtype.kind == "f" else value.item()
    return str(value) if isinstance(value, PurePath) else value


def _tracing(operation: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        sources = frozenset[str]().union(*(it.sources for it in operands if isinstance(it, Traced)))
        return traced(operation(*map(plain, reversed(operands) if reflected else operands)), sources)

    return method


for _operation in (operator.neg, abs, round, floor, ceil):
    setattr(Traced, f"__{_operation.__name__}__", _tracing(_operation))
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    setattr(Traced, f"__{_name}__", _tracing(getattr(operator, _name)))
    setattr(Traced, f"__r{_name}__", _tracing(getattr(operator, _name), reflected=True))
