"""That the benchmarks measure real work and report it rightly. Nothing here is timed."""

import dataclasses
from xml.etree import ElementTree

import pytest

from benchmarks.contest import Measurement, Options, Result, measure
from benchmarks.manual import END, START, write_results
from benchmarks.report import tables
from benchmarks.scene import WrongOutcomeError
from benchmarks.scenes import SCENES
from benchmarks.worker import Runner

pytestmark = pytest.mark.compiled_only

WITHOUT_WINDOW = [name for name, scene in SCENES.items() if "sprites" in name or not scene.needs_display]
TICKS = 35


def run(trial):
    runner = Runner(trial)
    for _ in range(TICKS):
        runner.time_tick()
    return trial.check(TICKS)


@pytest.mark.parametrize("name", WITHOUT_WINDOW)
def test_our_outcome_is_right(name):
    scene = SCENES[name]
    remark = run(scene.ours(scene.small))
    assert remark is None or remark.strip()


@pytest.mark.parametrize("name", [name for name in WITHOUT_WINDOW if name != "sleepers"])
def test_an_engine_that_does_nothing_is_caught(name):
    scene = SCENES[name]
    with pytest.raises(WrongOutcomeError):
        run(dataclasses.replace(scene.ours(scene.small), tick=lambda: None))


def test_the_horde_passes_on_every_tick_unless_the_slain_are_not_replaced():
    runner = Runner(trial := SCENES["survivors"].ours(600))
    for tick in range(1, 150):
        runner.time_tick()
        assert tick < TICKS or trial.check(tick)
    trial.tick.__self__.world.vars["most"] = 0
    for _ in range(150):
        runner.time_tick()
    with pytest.raises(WrongOutcomeError, match="of 600 are left"):
        trial.check(runner.ticks)


@pytest.mark.parametrize(("rounds", "ticks"), [(2, 60), (1000, 300)])
def test_a_scene_is_measured_in_its_own_process(monkeypatch, rounds, ticks):
    monkeypatch.setitem(SCENES, "movers", dataclasses.replace(SCENES["movers"], size=1000, scaling=100))
    result = measure("movers", Options(rounds=rounds, peers=False))
    assert (len(result.ours.seconds), len(result.scaled.seconds)) == (ticks, ticks)
    assert result.ours.allocated > result.scaled.allocated > 0


def movers_taking(seconds):
    peers = {"esper": [0.030], "esper, one loop": [0.0005]}
    return Result(
        "movers",
        SCENES["movers"],
        Measurement("ecsgame", 100_000, seconds, allocated=1200),
        {name: Measurement(name, 100_000, times) for name, times in peers.items()},
        Measurement("ecsgame", 10_000, [0.0001], allocated=100),
    )


def test_the_report_gives_ratios_and_says_what_is_missed():
    report = tables([movers_taking([0.001] * 98 + [0.004, 0.009])])
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in report.splitlines()]
    assert rows[2][1:4] == ["**ecsgame**", "1.00", "4.00"]
    assert rows[3][5:7] == ["30.0x", "25x: met"]
    assert rows[4][5:7] == ["0.500x", "45x: **missed**"]
    assert rows[-1][2:] == ["10.0x", "met", "12.0x", "**missed**"]


def test_writing_replaces_only_the_results_and_charts_losses_too(tmp_path):
    page = tmp_path / "performance.md"
    page.write_text(f"before\n{START}\nstale\n{END}\nafter\n", encoding="utf-8")
    write_results([movers_taking([0.001])], page)
    text = page.read_text(encoding="utf-8")
    assert text.startswith(f"before\n{START}") and text.endswith(f"{END}\nafter\n")
    assert "stale" not in text and "30.0x" in text and "(performance.svg)" in text
    assert {"30.0x", "0.500x"} <= set(ElementTree.parse(page.with_suffix(".svg")).getroot().itertext())
