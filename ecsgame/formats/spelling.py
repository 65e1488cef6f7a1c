"""Matching a name as a person typed it."""

from collections.abc import Collection

from ecsgame.errors import InvalidValueError


def in_any_case(written: str, names: Collection[str]) -> str:
    """The one of `names` that is meant, or `written` itself if none is. An exact match wins."""
    if written in names:
        return written
    folded = written.casefold()
    matches = sorted({name for name in names if name.casefold() == folded})
    if len(matches) > 1:
        raise InvalidValueError(f"{written!r} could be {' or '.join(matches)}. Write its exact letter case.")
    return matches[0] if matches else written
