"""The look that the tools share: dark cards of text, the same size whatever the game's pixels are."""

from collections.abc import Sequence
from typing import NamedTuple

from ecsgame.render.batch import Batch, packed
from ecsgame.render.lines import Style, measure

CARD = packed("#0b0e1ce6")
EDGE = packed("#ffffff24")
BRIGHT = packed("#f2f5ff")
DIM = packed("#9aa4c7")
RED = packed("#ff7b7b")
GREEN = packed("#6ee7a0")
AMBER = packed("#ffd166")
BLUE = packed("#6cc5ff")
PINK = packed("#ff8ae2")

# In the pixels of `look_at_panels`.
TEXT_SIZE = 13.0
MARGIN = 8.0
PADDING = 9.0
GAP = 14.0
# Panels are laid out for a window whose sides are at least this long, and grow once it is twice that.
SMALLEST_SIDE = 440.0


class Row(NamedTuple):
    """`label` stands at the left, and `value` at the right. A `heading` is bold, with space above it."""

    label: str
    value: str = ""
    color: int = DIM
    heading: bool = False


def look_at_panels(batch: Batch) -> None:
    fit = min(batch.width, batch.height) / SMALLEST_SIDE
    batch.look(0, 0, min(fit, max(1.0, fit / 2)))


def height_of(rows: Sequence[Row], width: float) -> float:
    return 2 * PADDING + sum(_row_height(row, width, number) for number, row in enumerate(rows))


def paint_card(
    batch: Batch, rows: Sequence[Row], left: float, top: float, width: float, room: float
) -> float:
    """Leaves out the rows that would make it taller than `room`. Returns its bottom edge."""
    shown, height = list[Row](), 2 * PADDING
    for number, row in enumerate(rows):
        height += _row_height(row, width, number)
        if height > room and len(shown) > 1:
            shown[-1] = Row(f"and {len(rows) - number + 1} more lines")
            break
        shown.append(row)
    height = height_of(shown, width)
    batch.box(left + width / 2, top + height / 2, width, height, CARD, EDGE, 1.0, 7.0)
    y = top + PADDING
    for number, row in enumerate(shown):
        y += _row_height(row, width, number)
        label, value = _styles(row, width)
        top_of_text = y - _text_height(row, width)
        batch.text(row.label, left + PADDING, top_of_text, label, row.color)
        batch.text(row.value, left + width - PADDING, top_of_text, value, BRIGHT)
    return top + height


def paint_keys(batch: Batch, keys: Sequence[tuple[str, str]]) -> float:
    """A bar along the bottom that says what each key does. Returns its top edge."""
    plain, bold = Style(TEXT_SIZE), Style(TEXT_SIZE, bold=True)
    lines, x = [list[tuple[float, str, str]]()], 0.0
    for key, meaning in keys:
        width = measure(key, bold)[0] + 5 + measure(meaning, plain)[0]
        if x and x + width > batch.right - 2 * PADDING:
            lines.append([])
            x = 0.0
        lines[-1].append((x, key, meaning))
        x += width + GAP
    line_height = measure("", plain)[1] + 2
    height = len(lines) * line_height + 8
    top = batch.bottom - height
    batch.box(batch.right / 2, top + height / 2 + 1, batch.right + 2, height + 2, CARD)
    for number, line in enumerate(lines):
        y = top + 5 + number * line_height
        for x, key, meaning in line:
            batch.text(key, PADDING + x, y, bold, BRIGHT)
            batch.text(meaning, PADDING + x + measure(key, bold)[0] + 5, y, plain, DIM)
    return float(top)


def paint_message(batch: Batch, title: str, text: str, color: int) -> None:
    """A card across the top. A short one is no wider than it needs to be."""
    lines = [line[:400] for line in text.splitlines()]
    rows = [Row(title, color=color, heading=True), *(Row(line, color=BRIGHT) for line in lines)]
    wanted = max(measure(row.label, Style(TEXT_SIZE, bold=row.heading))[0] for row in rows) + 2 * PADDING + 2
    width = min(wanted, batch.right - 2 * MARGIN)
    paint_card(batch, rows, (batch.right - width) / 2, MARGIN, width, batch.bottom / 2)


def _styles(row: Row, width: float) -> tuple[Style, Style]:
    label = Style(TEXT_SIZE, bold=row.heading, wrap=width - 2 * PADDING)
    room = width - 2 * PADDING - measure(row.label, label)[0] - 8
    return label, Style(TEXT_SIZE, "right", wrap=max(room, 3 * TEXT_SIZE))


def _text_height(row: Row, width: float) -> float:
    label, value = _styles(row, width)
    return max(measure(row.label, label)[1], measure(row.value, value)[1])


def _row_height(row: Row, width: float, number: int) -> float:
    return _text_height(row, width) + (5 if row.heading and number else 0)
