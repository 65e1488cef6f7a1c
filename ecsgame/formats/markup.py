"""The tags of a text with markup: [b]bold[/b], [color=gold]gold[/color] and [icon=coin.png]."""

import re
from functools import lru_cache
from typing import NamedTuple

from ecsgame.errors import InvalidValueError, suggest

# Other brackets, as in "Press [B]", are plain. So is all that is within an {expression}.
TOKEN = re.compile(
    r"\{\{|\{[^{}]*\}|(?P<bracket>\[\[)|\[(?P<bold>b)\]|\[/ *(?P<closed>\w+) *\]"
    r"|\[ *(?P<name>[A-Za-z]+) *=(?P<value>(?:\{[^{}]*\}|[^\[\]{}])*)\]"
)
#: A bracket that could be read as markup.
TAG_START = re.compile(r"\[(?=\[|/|b\]| *[A-Za-z]+ *=)")
TAGS = "Write [b], [color=gold] or [icon=coin.png], and [[ for a bracket."


class Part(NamedTuple):
    """A stretch of text, or else an `icon`. Its texts may hold {expressions}."""

    text: str
    color: str | None
    bold: bool
    icon: str | None = None


@lru_cache(maxsize=1024)
def parse_markup(text: str) -> tuple[Part, ...]:
    """A tag that is left open lasts to the end."""
    parts: list[Part] = []
    opened: dict[str, list[str]] = {"b": [], "color": []}
    end = 0

    def add(stretch: str, icon: str | None = None) -> None:
        if stretch or icon:
            parts.append(
                Part(stretch, opened["color"][-1] if opened["color"] else None, bool(opened["b"]), icon)
            )

    for match in TOKEN.finditer(text):
        if match[0].startswith("{"):
            continue
        add(text[end : match.start()] + "[" * bool(match["bracket"]))
        end = match.end()
        if match["bold"]:
            opened["b"].append("")
        elif match["closed"]:
            if not opened.get(name := match["closed"].lower()):
                raise InvalidValueError(f"{match[0]} closes no tag. {TAGS}")
            opened[name].pop()
        elif match["name"]:
            name, value = match["name"].lower(), match["value"].strip().strip("\"'")
            if name not in ("color", "icon") or not value:
                hint = suggest(name, ["color", "icon"]) if value else ""
                raise InvalidValueError(f"{match[0]} is not a tag.{hint or ' ' + TAGS}")
            if name == "icon":
                add("", value)
            else:
                opened["color"].append(value)
    add(text[end:])
    return tuple(parts)
