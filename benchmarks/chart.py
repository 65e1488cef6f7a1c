"""A bar for each comparison, as SVG. The scale is logarithmic, so a loss points left."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10

from benchmarks.report import Comparison, figure

WIDTH, ROW, TOP, BOTTOM = 860, 26, 64, 52
PLOT_LEFT, PLOT_RIGHT = 250, 770
INK, FAINT, GRID = "#1f2430", "#667085", "#e4e7ec"
AHEAD, MISSED, BEHIND = "#2f8f6b", "#d9912b", "#cc4b4b"
LEGEND = {AHEAD: "faster", MISSED: "faster, but short of the target", BEHIND: "slower"}


def chart(comparisons: Sequence[Comparison]) -> str:
    ratios = [0.5, 2, *(it.speed_up for it in comparisons), *(it.peer.target or 1 for it in comparisons)]
    low, high = floor(log10(min(ratios))), ceil(log10(max(ratios)))
    bottom = TOP + ROW * len(comparisons)

    def x_of(ratio: float) -> float:
        return round(PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (log10(ratio) - low) / (high - low), 1)

    marks = [_box(0, 0, WIDTH, bottom + BOTTOM, "white")]
    marks.append(_text(16, 28, "How many times faster ecsgame is, by median tick", size=17))
    for power in range(low, high + 1):
        marks.append(_box(x_of(10**power), TOP - 4, 1, bottom - TOP + 8, INK if power == 0 else GRID))
        marks.append(_text(x_of(10**power), TOP - 10, f"{10**power:g}x", FAINT, "middle"))
    for index, it in enumerate(comparisons):
        y = TOP + ROW * index
        left, right = sorted([x_of(1), x_of(it.speed_up)])
        color = BEHIND if it.speed_up < 1 else MISSED if it.missed else AHEAD
        if index == 0 or comparisons[index - 1].result is not it.result:
            marks += [_box(16, y, WIDTH - 32, 1, GRID), _text(16, y + 18, it.result.name)]
        marks.append(_text(PLOT_LEFT - 12, y + 18, it.peer.name, FAINT, "end"))
        marks.append(_box(left, y + 6, round(right - left, 1), ROW - 11, color))
        marks.append(_text(WIDTH - 16, y + 18, f"{figure(it.speed_up)}x", anchor="end"))
        if it.peer.target:
            marks.append(_box(x_of(it.peer.target) - 1, y + 3, 3, ROW - 5, INK))
    marks += _legend(bottom + 22)
    size = f'width="{WIDTH}" height="{bottom + BOTTOM}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, *marks, "</svg>\n"])


def _legend(y: float) -> list[str]:
    marks = [_box(PLOT_LEFT, y - 2, 3, 16, INK), _text(PLOT_LEFT + 10, y + 11, "target", FAINT)]
    x = PLOT_LEFT + 80
    for color, meaning in LEGEND.items():
        marks += [_box(x, y, 12, 12, color), _text(x + 18, y + 11, meaning, FAINT)]
        x += 44 + 7 * len(meaning)
    return marks


def _box(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'


def _text(x: float, y: float, text: str, color: str = INK, anchor: str = "start", size: int = 13) -> str:
    style = f'font-size="{size}" fill="{color}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'
