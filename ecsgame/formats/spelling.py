"""Matching a name as a person typed it."""

from collections.abc import Collection
from unicodedata import normalize

from ecsgame.errors import InvalidValueError


def folded(name: str) -> str:
    """The same for any letter case, and for an accent that is stored apart, as macOS may."""
    return normalize("NFC", name).casefold()


def in_any_case(written: str, names: Collection[str]) -> str:
    """The one of `names` that is meant, or `written` itself if none is. An exact match wins."""
    if written in names:
        return written
    wanted = folded(written)
    matches = sorted({name for name in names if folded(name) == wanted})
    if len(matches) > 1:
        raise InvalidValueError(f"{written!r} could be {' or '.join(matches)}. Write its exact letter case.")
    return matches[0] if matches else written
