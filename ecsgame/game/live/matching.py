"""Telling which entities and rules of an edited file are which of those before."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import tomli

from ecsgame.data.problems import Place, Source


class RestartNeededError(Exception):
    """A change that cannot reach a running scene. The message says which."""


def written_at(place: Place) -> Any:
    """What the file said there when it was read."""
    value = _parsed(place.source)
    for key in place.path:
        value = value[key]
    return value


def match(old: Sequence[Place], new: Sequence[Place]) -> dict[int, int]:
    """For each new table that has a predecessor, that one's index. They have no names to go by."""
    return match_tables([written_at(place) for place in old], [written_at(place) for place in new])


def match_tables(before: list[Any], after: list[Any]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for summary in (repr, _outline, _names):
        taken, waiting = set(pairs.values()), dict[str, list[int]]()
        for index, table in enumerate(before):
            if index not in taken and summary(table):
                waiting.setdefault(summary(table), []).append(index)
        for index, table in enumerate(after):
            if index not in pairs and waiting.get(summary(table)):
                pairs[index] = waiting[summary(table)].pop(0)
    # What is left between the same neighbours has gained or lost keys, if it still looks much the same.
    for index in range(len(after)):
        guess = pairs.get(index - 1, -1) + 1
        if index not in pairs and guess < len(before) and guess not in pairs.values():
            likeness = SequenceMatcher(None, list(before[guess]), list(after[index])).ratio()
            if likeness >= 0.5 and before[guess].get("prefab") == after[index].get("prefab"):
                pairs[index] = guess
    return pairs


def _names(table: dict[str, Any]) -> str:
    return "".join(
        repr(table[key]) for key in ("prefab", "tags", "on", "between", "tag", "input") if key in table
    )


def _outline(table: dict[str, Any]) -> str:
    return _names(table) + repr(sorted(table))


@lru_cache(maxsize=64)
def _parsed(source: Source) -> Any:
    return tomli.loads(source.text)
