"""Which way each character runs, by the Unicode bidirectional algorithm (UAX 9)."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any
from unicodedata import bidirectional, category

from ecsgame.render.text.faces import Run

RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
# The library knows embeddings, which differ from isolates only in how they sway their neighbours.
AS_EMBEDDING = {"LRI": "LRE", "RLI": "RLE", "PDI": "PDF", "": "L"}
STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
DEEPEST_BRACKETS = 63


def embedding_levels(paragraph: str) -> tuple[int, list[int]]:
    """The level of the paragraph, and of each character. An odd level runs from right to left."""
    if paragraph.isascii() or RIGHT_TO_LEFT.isdisjoint(map(bidirectional, paragraph)):
        return 0, [0] * len(paragraph)
    # The library's Python half: the compiled one gives no levels, and is not built for browsers.
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    base = storage["base_level"] = algorithm.get_base_level(paragraph)
    algorithm.get_embedding_levels(paragraph, storage)
    characters = storage["chars"]
    for at, character in enumerate(characters):
        if character["type"] == "FSI":
            isolated = paragraph[at:].partition("\u2069")[0]
            character["type"] = "RLI" if algorithm.get_base_level(isolated) else "LRI"
        character["type"] = AS_EMBEDDING.get(character["type"], character["type"])
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    for run in storage["runs"]:
        _resolve_brackets(storage["chars"][run["start"] : run["start"] + run["length"]], run["sor"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels: list[int] = []
    for character in characters:
        # A joiner must stay in the run of the letter before it.
        levels.append(levels[-1] if character["type"] == "BN" and levels else character["level"])
    return base, levels


def visual_order(runs: list[Run], above: int = 0) -> Iterator[Run]:
    """The runs of one line, from left to right (rule L2)."""
    groups = [(deeper, [*group]) for deeper, group in groupby(runs, lambda run: run.level > above)]
    for deeper, group in groups[:: -1 if above % 2 else 1]:
        yield from visual_order(group, above + 1) if deeper else group[:: -1 if above % 2 else 1]


def _resolve_brackets(characters: list[dict[str, Any]], before_run: str) -> None:
    """Rule N0, which the library lacks: both brackets of a pair run the same way."""
    for start, end in sorted(_bracket_pairs(characters)):
        around = "LR"[characters[start]["level"] % 2]
        inside = {STRONG[it["type"]] for it in characters[start:end] if it["type"] in STRONG}
        earlier = (characters[at]["type"] for at in reversed(range(start)))
        if inside:
            way = (
                around
                if around in inside
                else next((STRONG[it] for it in earlier if it in STRONG), before_run)
            )
            characters[start]["type"] = characters[end]["type"] = way


def _bracket_pairs(characters: list[dict[str, Any]]) -> Iterator[tuple[int, int]]:
    from bidi.mirror import MIRRORED

    opened: list[tuple[str, int]] = []
    for at, character in enumerate(characters):
        sign = character["ch"]
        if character["type"] != "ON" or sign not in MIRRORED:
            continue
        if category(sign) == "Ps":
            if len(opened) == DEEPEST_BRACKETS:
                return
            opened.append((MIRRORED[sign], at))
        elif depths := [depth for depth, (closer, _) in enumerate(opened) if closer == sign]:
            yield opened[depths[-1]][1], at
            del opened[depths[-1] :]
