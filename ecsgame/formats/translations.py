"""A table of translations, as a spreadsheet saves it: a column for each language."""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from ecsgame.errors import InvalidValueError, brief
from ecsgame.formats.files import MEGABYTE, read_text
from ecsgame.formats.spelling import folded, in_any_case

LARGEST_FILE = 16 * MEGABYTE
# Spreadsheets use a semicolon where the comma is the decimal mark.
SEPARATORS = ",;\t"


@dataclass(frozen=True)
class Translations:
    """By language, what each text of the first becomes. `lines` has the line of each of those texts."""

    languages: dict[str, dict[str, str]]
    lines: dict[str, int]


def key_for(text: str) -> str:
    return normalize("NFC", text.strip())


def language_meant(written: object, languages: Collection[str]) -> str:
    """The table's own spelling of a language's name, if it has that language."""
    return in_any_case(str(written).strip(), languages)


def read_translations(path: Path) -> Translations:
    text = re.sub(r"\r\n?", "\n", read_text(path, LARGEST_FILE))
    separator = max(SEPARATORS, key=text.lstrip().partition("\n")[0].count)
    # A first line that only tells Excel the separator.
    text = text.removeprefix(f"sep={separator}")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    table, line = Translations({}, {}), 1
    try:
        for row in reader:
            cells = [key_for(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                _add_row(table, cells, line)
            line = reader.line_num + 1
        if not table.languages:
            raise InvalidValueError("its first line should name the languages.")
    except (csv.Error, InvalidValueError) as error:
        raise InvalidValueError(f"{path.name}:{line}: {str(error).rstrip('.')}.") from None
    return table


def _add_row(table: Translations, cells: list[str], line: int) -> None:
    source = cells[0]
    if not table.languages:
        if not all(cells) or len({*map(folded, cells)}) < len(cells):
            raise InvalidValueError("the first line gives each language a name of its own.")
        table.languages.update({name: {} for name in cells})
    elif len(cells) > len(table.languages):
        remedy = (
            'Put "quotes" round a text with a comma.'
            if len(table.languages) > 1
            else f"Remove {brief(next(iter(table.languages)))} and all else above the line that names them."
        )
        raise InvalidValueError(f"there are more cells than languages. {remedy}")
    elif not source:
        raise InvalidValueError("the first cell is empty. It holds the text as the game writes it.")
    elif table.lines.setdefault(source, line) != line:
        raise InvalidValueError(f"{brief(source)} is already on line {table.lines[source]}.")
    else:
        for texts, cell in list(zip(table.languages.values(), cells, strict=False))[1:]:
            if cell:
                texts[source] = cell
