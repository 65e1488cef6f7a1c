"""A packed game's size, ticks and start in Chromium: `python -m benchmarks.web`."""

import gzip
import inspect
import json
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.browser import chromium, serving
from ecsgame import COMPILED, Game
from ecsgame.cli.web.bundles import Files, under
from ecsgame.cli.web.contents import Contents
from ecsgame.cli.web.downloads import pyodide_archive
from ecsgame.cli.web.runtime import Runtime
from ecsgame.cli.web.site import page_files, write_files

SMALL_GAME = "breakout"
TIMED_GAMES = ("breakout", "platformer", "crates", "swarm")
# The browser optimises WebAssembly only once it has run for a while.
ROUNDS = 10
MOST_MEGABYTES, MOST_TICK_RATIO, MOST_START_RATIO = 10, 3, 3
NO_FRAMES = "globalThis.requestAnimationFrame = () => {}"
BARE_PAGE = b"""<script type="module">
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
(await loadPyodide({ createPyodideModule, indexURL: "." })).runPython("1");
performance.mark("first frame");
</script>"""


def time_ticks(path: str) -> list[float]:
    """The seconds that each ten ticks take. A browser's clock is too coarse for one."""
    game, taken = Game.load(path, seed=1), []
    game.step(5)
    game.input.press("confirm")
    game.step(60)
    for _ in range(24):
        started = perf_counter()
        game.step(10)
        taken.append(perf_counter() - started)
    return taken


def packed(name: str, runtime: Runtime) -> Files:
    definition = Game.load(name).definition
    return page_files(definition, name, Contents(definition), runtime) | under(runtime.name, runtime.files)


def bare_pyodide() -> Files:
    with tarfile.open(pyodide_archive()) as archive:
        files = {Path(it.name).name: file.read() for it in archive if (file := archive.extractfile(it))}
    return {name.replace(".mjs", ".js"): data for name, data in files.items()} | {"index.html": BARE_PAGE}


def seconds_to_start(page: Any, address: str) -> float:
    page.goto(address)
    mark = "performance.getEntriesByName('first frame')[0]?.startTime"
    return float(page.wait_for_function(mark, polling=100).json_value()) / 1000


def tick_milliseconds(page: Any, name: str) -> tuple[float, float]:
    """In the browser and here. Each stretch of the game counts at its quickest, as other work only adds."""
    setting = "import json; from time import perf_counter; from ecsgame import Game\n"
    code = f"{setting}{inspect.getsource(time_ticks)}json.dumps(time_ticks({name!r}))"
    there, here = [], []
    for _ in range(ROUNDS):
        there.append(json.loads(page.evaluate("code => player.pyodide.runPython(code)", code)))
        here.append(time_ticks(name))
    return _quickest(there), _quickest(here)


def _quickest(rounds: list[list[float]]) -> float:
    return 100 * sum(map(min, zip(*rounds, strict=True))) / len(rounds[0])


def report(what: str, figures: str, value: float, most: float) -> None:
    print(f"| {what} | {figures} | {most} | {'met' if value <= most else 'missed'} |", flush=True)


def main() -> None:
    runtime = Runtime()
    if not (COMPILED and runtime.is_compiled):
        sys.exit("ecsgame must be compiled both ways. Run scripts/test and scripts/build_web.py.")
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    size = sum(min(len(it), len(gzip.compress(it))) for it in packed(SMALL_GAME, runtime).values()) / 1e6
    report(f"`{SMALL_GAME}`, gzipped", f"{size:.2f} MB", size, MOST_MEGABYTES)
    with TemporaryDirectory() as site, serving(Path(site)) as address, chromium() as browser:
        for name in TIMED_GAMES:
            write_files(under(name, packed(name, runtime)), Path(site))
        write_files(under("bare", bare_pyodide()), Path(site))
        page = browser.new_page(viewport={"width": 400, "height": 300})
        page.set_default_timeout(300_000)
        page.add_init_script(NO_FRAMES)
        for name in TIMED_GAMES:
            seconds_to_start(page, f"{address}/{name}/")
            there, here = tick_milliseconds(page, name)
            figures = f"{there:.2f} ms, {there / here:.1f}x the native {here:.2f}"
            report(f"A tick of `{name}`", figures, there / here, MOST_TICK_RATIO)
        starts = [
            [seconds_to_start(page, f"{address}/{it}/") for it in (SMALL_GAME, "bare")] for _ in range(3)
        ]
        ours, bare = map(min, zip(*starts, strict=True))
        figures = f"{ours:.1f} s, {ours / bare:.1f}x a bare Pyodide's {bare:.1f}"
        report(f"A warm start of `{SMALL_GAME}`", figures, ours / bare, MOST_START_RATIO)


if __name__ == "__main__":
    main()
