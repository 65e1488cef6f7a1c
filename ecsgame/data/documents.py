"""A game's TOML files, read and gathered into one set of sections."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomli

from ecsgame.data.problems import GameFileError, Place, Problems, Source
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.files import MEGABYTE, locate, read_text
from ecsgame.formats.spelling import in_any_case

FORMAT = 1
LARGEST_FILE = 2 * MEGABYTE
DEEPEST_NESTING = 32
DEEPEST_INCLUDE = 16
MOST_FILES = 256

TABLE_SECTIONS = ("vars", "saved", "input", "prefab", "scene")
LIST_SECTIONS = ("entity", "rule")

TYPE_NAMES = {dict: "a table", list: "a list", str: "text", bool: "true or false", int: "a number"}


@dataclass(frozen=True)
class Item:
    """A value as it was written, and where."""

    raw: Any
    place: Place

    def table(self, problems: Problems) -> dict[str, "Item"]:
        if not self.is_a(dict, problems):
            return {}
        return {key: Item(raw, self.place / key) for key, raw in self.raw.items()}

    def list(self, problems: Problems) -> list["Item"]:
        if not self.is_a(list, problems):
            return []
        return [Item(raw, self.place / index) for index, raw in enumerate(self.raw)]

    def is_a(self, kind: type, problems: Problems) -> bool:
        if not isinstance(self.raw, kind):
            problems.add(self.place, f"expected {TYPE_NAMES[kind]}, not {brief(self.raw)}.")
        return isinstance(self.raw, kind)


def one_or_more(item: Item, problems: Problems) -> list[Item]:
    return item.list(problems) if isinstance(item.raw, list) else [item]


def respell(items: dict[str, Item], names: Collection[str], problems: Problems) -> dict[str, Item]:
    """The same items, with each key that means one of `names` in that name's letter case."""
    if all(key in names for key in items):
        return items
    spelt: dict[str, Item] = {}
    for key, item in items.items():
        with problems.at(item.place):
            name = in_any_case(key, names)
            if spelt.setdefault(name, item) is not item:
                raise InvalidValueError(f"{name} is given twice, in different letter case. Keep one.")
    return spelt


@dataclass
class Document:
    """The main file and all that it includes."""

    game: Item
    #: The keys of [game], over those of any App.
    settings: dict[str, Item] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    tables: dict[str, dict[str, Item]] = field(default_factory=lambda: {name: {} for name in TABLE_SECTIONS})
    lists: dict[str, list[Item]] = field(default_factory=lambda: {name: [] for name in LIST_SECTIONS})


def read_document(path: Path, root: Item, problems: Problems) -> Document:
    document = Document(Item(root.raw.get("game", {}), root.place / "game"))
    add_document(document, path, root, problems)
    return document


def add_document(document: Document, path: Path, root: Item, problems: Problems) -> None:
    """Takes in the sections of `root` and of what it includes, and any settings that are not given yet."""
    document.settings = (
        Item(root.raw.get("game", {}), root.place / "game").table(problems) | document.settings
    )
    _gather(document, root, [path], problems)


def parse_file(path: Path, game_folder: Path) -> Item:
    inside = path.relative_to(game_folder) if path.is_relative_to(game_folder) else Path(path.name)
    source = Source((game_folder.name / inside).as_posix(), read_text(path, LARGEST_FILE))
    too_deep = GameFileError(f"{source.name}: nested deeper than the limit of {DEEPEST_NESTING}.")
    try:
        raw = tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        cause = f"not valid TOML: {error.msg}, at column {error.colno}.{_syntax_hint(source.text, error)}"
        raise GameFileError(f"{source.name}:{error.lineno}: {cause}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise GameFileError(f"{source.name}: not valid TOML: {error}.") from None
    if _is_deeper(raw, DEEPEST_NESTING):
        raise too_deep
    return Item(raw, Place(source))


def _syntax_hint(text: str, error: tomli.TOMLDecodeError) -> str:
    """For the causes that cannot be seen, or that do not look wrong."""
    culprit = text.replace("\r\n", "\n")[error.pos : error.pos + 1]
    if culprit == "\r":
        return " Its lines end in CR alone. Save it with LF or CRLF."
    if culprit == "`" and error.colno == 1:
        return " Remove the ``` lines that were copied with it."
    if not culprit.isascii():
        return f" There is a {unicodedata.name(culprit, 'special character').lower()} there."
    return " In a path, write / for \\." if "\\" in text.split("\n")[error.lineno - 1] else ""


def _is_deeper(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(item, depth - 1) for item in inner)


def _gather(document: Document, root: Item, chain: list[Path], problems: Problems) -> None:
    document.files.append(chain[-1])
    sections = root.table(problems)
    if "game" in sections:
        _gather_includes(document, sections.pop("game").table(problems), chain, problems)
    for section, item in sections.items():
        if section in LIST_SECTIONS and isinstance(item.raw, dict):
            problems.add(item.place, f"write [[{section}]], with double brackets.")
        elif section in LIST_SECTIONS:
            document.lists[section] += item.list(problems)
        elif section in TABLE_SECTIONS:
            for name, entry in item.table(problems).items():
                first = document.tables[section].setdefault(name, entry)
                if first is not entry:
                    problems.add(
                        entry.place, f"already defined at {first.place.source.name}:{first.place.line}."
                    )
        else:
            hint = suggest(section, ["game", *TABLE_SECTIONS, *LIST_SECTIONS])
            problems.add(item.place, f"no such section.{hint}")


def _gather_includes(
    document: Document, game: dict[str, Item], chain: list[Path], problems: Problems
) -> None:
    include = game.pop("include", None)
    if len(chain) > 1:
        for item in game.values():
            problems.add(item.place, "settings belong in the main file. Only `include` may stand here.")
    for item in one_or_more(include, problems) if include else ():
        if item.is_a(str, problems):
            with problems.at(item.place):
                _include(document, locate(chain[-1].parent, item.raw), chain, problems)


def _include(document: Document, path: Path, chain: list[Path], problems: Problems) -> None:
    if path in chain:
        raise InvalidValueError(f"includes form a cycle: {' -> '.join(it.name for it in [*chain, path])}.")
    if len(chain) > DEEPEST_INCLUDE or len(document.files) >= MOST_FILES:
        raise InvalidValueError(f"past the limit of {MOST_FILES} files, included {DEEPEST_INCLUDE} deep.")
    if path not in document.files:
        _gather(document, parse_file(path, chain[0].parent), [*chain, path], problems)
