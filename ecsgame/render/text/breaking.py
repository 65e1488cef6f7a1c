"""Where a paragraph breaks into lines, by the Unicode line breaking algorithm (UAX 14)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

# Characters back from the end of a line.
REACHES = (10, 30)
# Characters on each side of a break that the rules may read, as in "a .5".
CONTEXT = 3
# Spaces at which a line may end, and which take no room there.
HANGING = " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f\u3000"
# The standard's classes of what may not start a line. A longer row of them than this is cut like a word.
CLOSING = ("CL", "CP", "EX", "IS", "NS")
MOST_CLOSING = 3


def wrap(paragraph: str, advances: list[int | None], room: float) -> Iterator[tuple[int, int]]:
    """The start and end of each line. A character that shares the glyphs of the one before has no advance."""
    edges = [0, *accumulate(it or 0 for it in advances)]
    clusters = [at for at, advance in enumerate(advances) if advance is not None] + [len(paragraph)]
    start = 0
    while True:
        # A line takes at least one cluster.
        fitting = bisect_right(edges, edges[start] + room, start) - 1
        fitting = clusters[max(bisect_right(clusters, fitting) - 1, bisect_right(clusters, start))]
        end = _past_spaces(paragraph, fitting)
        if end < len(paragraph):
            end = _last_opportunity(paragraph, clusters, start, end) or _cut(
                paragraph, clusters, start, fitting
            )
        yield start, start + len(paragraph[start:end].rstrip(HANGING))
        if end == len(paragraph):
            return
        start = end


def _last_opportunity(paragraph: str, clusters: list[int], start: int, limit: int) -> int | None:
    """The library is slow, so it reads no more of the end of a line than it takes to find a break."""
    for reach in (*REACHES, limit - start):
        first = max(start, limit - reach)
        earliest = start if first == start else first + CONTEXT
        for found in reversed(_opportunities(paragraph[first : limit + CONTEXT])):
            end = first + found
            if earliest < end <= limit and clusters[bisect_left(clusters, end)] == end:
                return end
    return None


def _cut(paragraph: str, clusters: list[int], start: int, limit: int) -> int:
    """Where to cut a word that is wider than a line. Closing marks stay with a letter, even if they jut."""
    from uniseg.linebreak import line_break

    index = bisect_left(clusters, limit)
    nearby = [
        *clusters[max(0, index - MOST_CLOSING) : index + 1][::-1],
        *clusters[index + 1 : index + MOST_CLOSING],
    ]
    for end in (_past_spaces(paragraph, it) for it in nearby if it > start):
        if end == len(paragraph) or line_break(paragraph[end]).name not in CLOSING:
            return end
    return _past_spaces(paragraph, limit)


def _past_spaces(paragraph: str, at: int) -> int:
    while at < len(paragraph) and paragraph[at] in HANGING:
        at += 1
    return at


@lru_cache(maxsize=4096)
def _opportunities(text: str) -> tuple[int, ...]:
    from uniseg.linebreak import line_break_boundaries

    return tuple(line_break_boundaries(text))
