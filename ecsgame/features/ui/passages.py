"""A label that is too tall for its place becomes a list of its lines, which scrolls."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import groupby

from ecsgame.features.sprites.text_layout import content_of, style_of
from ecsgame.features.ui.containers import Lines
from ecsgame.features.ui.nodes import LabelNode
from ecsgame.features.ui.scope import escaped
from ecsgame.formats.markup import parse_markup
from ecsgame.render.lines import break_lines
from ecsgame.render.text.paragraphs import Line


def passage(label: LabelNode, height: float) -> Lines:
    scope, text = label.scope, label.text
    lines = break_lines(content_of(scope.world, text, None), style_of(scope.world, text), True)
    parts = parse_markup(text.text) if text.markup else ()
    icons = (part.icon for part in parts if part.icon)
    revealed = text.reveal * (lines[-1].start + len(lines[-1].text))
    nodes = []
    for line in lines:
        share = min(max((revealed - line.start) / max(len(line.text), 1), 0), 1)
        nodes.append(node := copy(label))
        node.text = replace(text, text=_as_markup(line, icons), markup=True, wrap=None, reveal=share)
        node.natural = (label.natural[0], label.natural[1] / len(lines))
    return Lines(scope, [*nodes], height=height)


def _as_markup(line: Line, icons: Iterator[str]) -> str:
    written = ""
    for span, alike in groupby(zip(line.text, line.spans, strict=True), key=lambda it: it[1]):
        letters = "".join(letter for letter, _ in alike)
        if span.icon:
            written += "".join(f"[icon={next(icons)}]" for _ in letters)
            continue
        letters = escaped(letters).replace("[", "[[")
        if span.color:
            letters = f"[color=#{bytes(span.color).hex()}]{letters}[/color]"
        written += f"[b]{letters}[/b]" if span.bold else letters
    return written
