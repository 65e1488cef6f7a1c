"""Results as Markdown tables, each figure beside its target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.contest import Measurement, Result
from benchmarks.scene import OURS, Peer

# What ten times the entities may cost.
MOST_TIME_GROWTH = 15
MOST_MEMORY_GROWTH = 11

Row = list[str]


@dataclass(frozen=True)
class Comparison:
    result: Result
    peer: Peer

    @property
    def speed_up(self) -> float:
        return self.result.peers[self.peer.name].median / self.result.ours.median

    @property
    def missed(self) -> bool:
        return self.peer.target is not None and self.speed_up < self.peer.target


def comparisons(results: Sequence[Result]) -> list[Comparison]:
    return [Comparison(it, peer) for it in results for peer in it.scene.peers if peer.name in it.peers]


def tables(results: Sequence[Result]) -> str:
    timing = ["Scene", "Engine", "Median ms", "99th % ms", "Memory MB", "Our speed", "Target", "Outcome"]
    growth = ["Scene", "Entities", "Time", f"At most {MOST_TIME_GROWTH}x"]
    growth += ["Memory", f"At most {MOST_MEMORY_GROWTH}x"]
    parts = [
        _table(timing, [row for result in results for row in _timing_rows(result)]),
        _table(["Scene", "Figure", "Target"], [row for result in results for row in _limit_rows(result)]),
        _table(growth, [_growth_row(it.name, it.ours, it.scaled) for it in results if it.scaled]),
    ]
    return "\n\n".join(part for part in parts if part)


def figure(value: float) -> str:
    """Three significant digits, and never an exponent."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3}f}"


def _timing_rows(result: Result) -> Iterator[Row]:
    title = f"`{result.name}`: {result.scene.title}"
    yield [title, f"**{OURS}**", *_costs(result.ours), "", "", result.ours.remark or ""]
    for comparison in comparisons([result]):
        peer, target = result.peers[comparison.peer.name], comparison.peer.target
        verdict = "" if target is None else f"{target:g}x: {_verdict(not comparison.missed)}"
        yield ["", peer.engine, *_costs(peer), f"{figure(comparison.speed_up)}x", verdict, peer.remark or ""]


def _costs(measurement: Measurement) -> Row:
    memory = figure(measurement.memory / 1e6) if measurement.memory >= 1e5 else "-"
    return [figure(measurement.median * 1000), figure(measurement.p99 * 1000), memory]


def _limit_rows(result: Result) -> Iterator[Row]:
    scene, ours, name = result.scene, result.ours, f"`{result.name}`"
    if scene.most_bytes and ours.memory:
        each = ours.memory / ours.size
        yield [name, f"{each:,.0f} bytes an entity", _at_most(each, scene.most_bytes)]
    if scene.most_hitch:
        hitch, worst = ours.p99 / ours.median, figure(max(ours.seconds) * 1000)
        text = f"99th percentile {figure(hitch)}x the median; worst of {len(ours.seconds):,} ticks {worst} ms"
        yield [name, text, _at_most(hitch, scene.most_hitch)]
    if scene.most_ms:
        text = f"{figure(ours.median * 1000)} ms a tick, {figure(ours.median * 1e9 / ours.size)} ns an entity"
        yield [name, text, _at_most(ours.median * 1000, scene.most_ms)]
    if scene.rate:
        yield [name, f"{round(ours.size / ours.median, -3):,.0f} {scene.rate} a second", ""]


def _growth_row(name: str, *pair: Measurement) -> Row:
    few, many = sorted(pair, key=lambda it: it.size)
    time, memory = many.median / few.median, many.allocated / few.allocated
    return [
        *(f"`{name}`", f"{few.size:,} to {many.size:,}"),
        *(f"{figure(time)}x", _verdict(time <= MOST_TIME_GROWTH)),
        *(f"{figure(memory)}x", _verdict(memory <= MOST_MEMORY_GROWTH)),
    ]


def _at_most(value: float, limit: float) -> str:
    return f"at most {limit:,g}: {_verdict(value <= limit)}"


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def _table(heading: Row, rows: list[Row]) -> str:
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = [heading, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
