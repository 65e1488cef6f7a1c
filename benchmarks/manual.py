"""Puts a run's tables and chart into the manual."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.chart import chart
from benchmarks.contest import Result
from benchmarks.environments import REQUIREMENTS, ROOT
from benchmarks.report import comparisons, tables

PAGE = ROOT / "docs" / "performance.md"
START, END = "<!-- results -->", "<!-- end of results -->"


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    processor = model[1] if model else platform.processor()
    system = f"{platform.system()} {platform.machine()}"
    return f"{processor}, {os.cpu_count()} cores, {system}, Python {platform.python_version()}"


def write_results(results: Sequence[Result], page: Path = PAGE) -> None:
    picture = page.with_suffix(".svg")
    peers = ", ".join(pin.replace("==", " ") for pins in REQUIREMENTS.values() for pin in pins)
    section = [
        f"Measured on {hardware()}, with software OpenGL. Peers: {peers}.",
        f"![How many times faster ecsgame is than each peer]({picture.name})",
        tables(results),
    ]
    before, rest = page.read_text(encoding="utf-8").split(START)
    page.write_text("\n\n".join([before + START, *section, END + rest.split(END)[1]]), encoding="utf-8")
    picture.write_text(chart(comparisons(results)), encoding="utf-8")
