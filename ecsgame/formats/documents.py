"""Checked access to the nested records that other tools export."""

import json
import math
import reprlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.formats.files import locate

# No coordinate, size or count in a real file comes near this, and sums of such numbers stay exact.
MAX_NUMBER = 2**32

# Tables and lists in JSON, or elements in XML. Each takes far more memory than the bytes that write it.
MAX_RECORDS = 2_000_000
MAX_CHILDREN = 200_000

# The key under which a record that came from XML keeps its line. No XML name can clash with it.
LINE = "#line"


class Record:
    """One object of a document, which knows its place and names it in every error.

    Keys and fixed words match in any letter case. Numbers and flags may be text, as they are in XML.
    A getter without a default requires its key.
    """

    def __init__(self, fields: object, file: Path, path: str = "") -> None:
        self.file = file
        self.path = path
        self._fields: dict[str, Any] = {}
        if not isinstance(fields, dict):
            raise self.error(f"expected a table of values, not {reprlib.repr(fields)}.")
        self.written: dict[str, Any] = fields
        self._fields = {key.strip().lower(): value for key, value in fields.items()}

    def __contains__(self, key: str) -> bool:
        return self.raw(key) is not None

    def raw(self, key: str) -> Any:
        return self._fields.get(key.lower())

    def place(self, key: str = "") -> str:
        if LINE in self._fields:
            return f"{self.file}:{self._fields[LINE]}" + (f": {key}" if key else "")
        path = self._below(key)
        return f"{self.file}: {path}" if path else str(self.file)

    def error(self, problem: str, key: str = "") -> EcsGameError:
        return InvalidValueError(f"{self.place(key)}: {problem}")

    @contextmanager
    def blamed(self, key: str) -> Iterator[None]:
        """Put this place before errors about the file that `key` names."""
        try:
            yield
        except EcsGameError as error:
            raise self.error(str(error), key) from None

    def text(self, key: str, default: str | None = None) -> str:
        value = self._value(key, default)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self._expected("text", key)
        return str(value)

    def word(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        word = self.text(key, default).strip().lower() or default
        if word is None or word not in choices:
            raise self._expected("one of " + ", ".join(filter(None, choices)), key)
        return word

    def number(self, key: str, default: float | None = None, least: float = -MAX_NUMBER) -> float:
        value = self._value(key, default)
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            raise self._expected("a number", key) from None
        if not least <= number <= MAX_NUMBER:
            raise self._expected(f"a number from {least:,} to {MAX_NUMBER:,}", key)
        return number

    def integer(self, key: str, default: int | None = None, least: int = -MAX_NUMBER) -> int:
        number = self.number(key, default, least)
        if not number.is_integer():
            raise self._expected("a whole number", key)
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        word = str(self._value(key, default)).strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise self._expected("true or false", key)
        return word in ("true", "1")

    def linked_file(self, key: str) -> Path:
        """The file that `key` names, relative to this document."""
        name = self.text(key).strip()
        with self.blamed(key):
            return locate(self.file.parent, name)

    def items(self, key: str) -> list[Any]:
        """The list under `key`; empty if there is none."""
        value = self._value(key, [])
        if not isinstance(value, list):
            raise self._expected("a list", key)
        return value

    def child(self, key: str) -> Self:
        """The record under `key`; an empty one if there is none."""
        return type(self)(self._value(key, {}), self.file, self._below(key))

    def children(self, key: str) -> list[Self]:
        self._limit(key, len(self.items(key)))
        return [
            type(self)(item, self.file, f"{self._below(key)}[{index}]")
            for index, item in enumerate(self.items(key))
        ]

    def named_children(self, key: str) -> dict[str, Self]:
        """The records of a table whose keys are names that the user chose."""
        self._limit(key, len(self.child(key).written))
        return {
            name: type(self)(item, self.file, f"{self._below(key)}.{name}")
            for name, item in self.child(key).written.items()
        }

    def _limit(self, key: str, count: int) -> None:
        if count > MAX_CHILDREN:
            raise self.error(f"{count:,} entries are over the limit of {MAX_CHILDREN:,}.", key)

    def _value(self, key: str, default: object) -> Any:
        value = self.raw(key)
        if value is None and default is None:
            raise self.error(f"{key!r} is missing. Export the file again.")
        return default if value is None else value

    def _below(self, key: str) -> str:
        return ".".join(filter(None, (self.path, key)))

    def _expected(self, kind: str, key: str) -> EcsGameError:
        return self.error(f"expected {kind}, not {reprlib.repr(self.raw(key))}.", key)


def limit_records(count: int, file: Path) -> None:
    if count > MAX_RECORDS:
        raise InvalidValueError(
            f"{file}: over the limit of {MAX_RECORDS:,} tables or elements. Split the file, or save its tile "
            "layers as CSV or base64."
        )


def parse_json(text: str, file: Path) -> Record:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
            raise InvalidValueError(f"{file}: {key!r} appears twice in one table. Rename one of them.")
        return fields

    if not text.strip():
        raise InvalidValueError(f"{file}: the file is empty.")
    limit_records(text.count("{") + text.count("["), file)
    try:
        return Record(json.loads(text, object_pairs_hook=without_repeats), file)
    except EcsGameError:
        raise
    except json.JSONDecodeError as error:
        raise InvalidValueError(f"{file}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise InvalidValueError(f"{file}: the JSON is nested too deeply.") from None
    except ValueError:
        raise InvalidValueError(f"{file}: a number has too many digits.") from None
