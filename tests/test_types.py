"""What mypy and pyright make of the public names, in a project that has none of our settings or stubs."""

import gc
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ecsgame
from ecsgame import systems

ROOT = Path(__file__).resolve().parent.parent

# Each line that ends in "# refused" must be reported, and no other.
PROGRAM = """
from dataclasses import dataclass
from typing import assert_type

import ecsgame
from ecsgame import App, Bounds, Canvas, Chase, Circle, Collider, Figure, Game, Lifetime, Parallax, Plugin
from ecsgame import Position, Rotation, Sprite, System, Vec, Velocity, World, component, systems

world = World()
here = world.get(1, Position)
assert_type(here.x, float)
assert_type(here - here, Vec)
assert_type((here + (1, 2)).normalized() * 3, Vec)
assert_type(world.get(1, Rotation).angle, float)
assert_type(Sprite("a.png", alpha=0.5).alpha, float)
assert_type(Collider(Circle(3), sensor=True).sensor, bool)
assert_type(Bounds("wrap", margin=3).margin, float)
assert_type(Figure(fill="red").thickness, float)
assert_type(Lifetime(2).elapsed, int)
assert_type(Parallax(0.5).x, float)
for entity, (position, velocity) in world.query(Position, Velocity):
    assert_type(velocity, Velocity)

Sprite("a.png", None)  # refused
Collider(Circle(3), 1)  # refused
Bounds("wrap", "wrap")  # refused
Figure(None, "red")  # refused
Chase("hero", 90, 1, 2, 3)  # refused
World((800, 600))  # refused
Bounds("warp")  # refused
Sprite("a.png", alhpa=1)  # refused
here.x = "left"  # refused


class Sight(System):
    def attach(self, world: World) -> None:
        world.on_contact(begin=print)

    def process(self, dt: float) -> None:
        assert_type(self.world, World)
        self.world.raycast((0, 0), (9, 9))
        self.world.raycats((0, 0), (9, 9))  # refused


world.add_system(Sight())
assert_type(world.system(Sight), Sight)
app, plugin = App(title="Typed"), Plugin("typed")


@component
class Fuel:
    litres: float = 0


@plugin.component
@dataclass  # mypy does not see that a method makes a dataclass
class Tank:
    litres: float = 0


assert_type(Fuel(3).litres + Tank(litres=3).litres, float)
Fuel("full")  # refused
Tank("full")  # refused


@app.draw(z=1)
def horizon(world: World, canvas: Canvas) -> None:
    canvas.line(here, (1, 2), color="red")
    canvas.line(here, (1, 2), "red")  # refused


assert_type(Game.load(app).world, World)
"""
CHECKERS = {
    "mypy": ["--strict", "--config-file=", f"--cache-dir={ROOT / '.mypy_cache' / 'outside'}"],
    "pyright": ["--pythonpath", sys.executable],
}


@pytest.mark.compiled_only
@pytest.mark.parametrize("checker", CHECKERS)
def test_a_checker_knows_every_name_and_refuses_only_the_mistakes(checker, tmp_path):
    names = [f"ecsgame.{name}" for name in ecsgame.__all__] + [f"systems.{name}" for name in systems.__all__]
    lines = [*PROGRAM.splitlines(), *(f"reveal_type({name})" for name in names)]
    (tmp_path / "program.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", checker, *CHECKERS[checker], "program.py"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    report = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout

    reported = {lines[int(number) - 1] for number in re.findall(r"program.py:(\d+)\S* (?:- )?error", report)}
    assert reported == {line for line in lines if line.endswith("# refused")}, report
    revealed = re.findall(r'(?:Revealed type|Type of "[\w.]+") is "(.*)"', report)
    assert len(revealed) == len(names), report
    vague = re.compile(r"Any$|_\w+$|.*Unknown")
    assert [name for name, kind in zip(names, revealed, strict=True) if vague.match(kind)] == []


@pytest.mark.skipif(not ecsgame.COMPILED, reason="only compiled classes can opt out")
def test_hiding_no_gc_from_checkers_does_not_hide_it_from_cython():
    crowd = [ecsgame.Sprite("a.png"), ecsgame.Figure(), ecsgame.Bounds(), ecsgame.Lifetime(1)]
    crowd += [ecsgame.Chase("hero"), ecsgame.Collider(ecsgame.Circle(1)), ecsgame.Position()]
    assert [part for part in crowd if gc.is_tracked(part)] == []
