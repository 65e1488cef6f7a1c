"""The values that a component gives to its shader's uniforms."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any

from ecsgame.core.colors import rgba
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.features.shaders.source import Source
from ecsgame.formats.spelling import in_any_case


def values_for(source: Source, given: Mapping[str, Any]) -> dict[str, Any]:
    """For each uniform by its name: its numbers, or the name of its image."""
    values: dict[str, Any] = {name: it.default for name, it in source.uniforms.items()}
    for written, value in given.items():
        name = in_any_case(written, values)
        if name not in values:
            raise InvalidValueError(f"{source.name} has no uniform {name!r}.{suggest(name, values)}")
        declared = source.uniforms[name]
        count = len(declared.default)
        if not count:
            values[name] = value
        elif name.lower().endswith("color"):
            color = rgba(value if isinstance(value, str) else tuple(value))
            values[name] = tuple(channel / 255 for channel in color[:count])
        else:
            numbers = (value,) if isinstance(value, Real | str) else tuple(value)
            if len(numbers) != count or not all(isinstance(it, Real) and isfinite(it) for it in numbers):
                wanted = "a number" if count == 1 else f"{count} numbers"
                raise InvalidValueError(f"{name} is a {declared.type}: give {wanted}, not {brief(value)}.")
            values[name] = tuple(map(float, numbers))
    for name, value in values.items():
        if value == ():
            raise InvalidValueError(f"{source.name} needs an image for {name}. Name one in `uniforms`.")
    return values


def pixels_of(pragma: str, source: Source, values: Mapping[str, Any]) -> float:
    found = source.pragmas.get(pragma, 0.0)
    return max(0.0, values[found][0] if isinstance(found, str) else found)
