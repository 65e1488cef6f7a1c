"""Three-way merges of saved values: `base` is what two versions of a value both began as."""

from typing import Any

# In the place of a key that a table does not have.
ABSENT: Any = object()


def merged(base: Any, ours: Any, theirs: Any) -> Any:
    """`theirs`, with the changes that play made from `base` to `ours`."""
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    if all(type(it) is dict for it in (base, ours, theirs)):
        keys = ours | theirs
        return _present({key: merged(*(it.get(key, ABSENT) for it in (base, ours, theirs))) for key in keys})
    if all(type(it) in (int, float) for it in (base, ours, theirs)):
        # Where both went the same way, as high scores and best times do, the further one is the record.
        return theirs if base < ours < theirs or base > ours > theirs else ours
    if all(type(it) is list for it in (base, ours, theirs)):
        if ours[: len(base)] == base:
            known = set(map(repr, theirs))
            return theirs + [item for item in ours[len(base) :] if repr(item) not in known]
        if len(base) == len(ours) == len(theirs) and all(isinstance(item, int | float) for item in ours):
            return list(map(merged, base, ours, theirs))
    return ours


def with_new_defaults(base: Any, value: Any, default: Any) -> Any:
    """A saved `value` that began as `base`, in a game that now starts it as `default`.

    `base` is ABSENT where it is not known, and then only the keys that a table lacks are taken as new.
    """
    if value == base or value is ABSENT:
        return default
    if type(value) is dict and type(default) is dict:
        old = base if type(base) is dict else {}
        tables = (old, value, default)
        keys = value | {key: None for key in default if key not in old}
        return _present({key: with_new_defaults(*(it.get(key, ABSENT) for it in tables)) for key in keys})
    if all(type(it) is list for it in (base, value, default)) and 0 < len(base) == len(value) <= len(default):
        # Play has kept its length, so it is a row of slots, such as a score for each level.
        return [*map(with_new_defaults, base, value, default), *default[len(base) :]]
    return value


def _present(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not ABSENT}
