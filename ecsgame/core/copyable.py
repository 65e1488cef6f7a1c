"""Shows `copy` and `pickle` the fields of a compiled class, or of one with a compiled base."""

import copyreg
from collections.abc import Iterable
from dataclasses import fields
from typing import Any


def make_copyable(kinds: Iterable[Any]) -> None:
    for kind in kinds:
        if not kind.__dataclass_params__.frozen:
            copyreg.pickle(kind, _take_apart)


def _take_apart(component: Any) -> tuple[Any, ...]:
    values = {field.name: getattr(component, field.name) for field in fields(component)}
    return _blank, (type(component),), (getattr(component, "__dict__", None), values)


def _blank(kind: Any) -> Any:
    return kind.__new__(kind)
