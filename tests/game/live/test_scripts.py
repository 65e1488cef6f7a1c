import pytest

from ecsgame import EcsGameError
from ecsgame.testing import tap
from tests.arena import state_of

GAME = """
vars = { total = 0 }
entity = [{ tags = "tank", Fuel = {}, Position = {} }]
rule = [{ on = "input", input = "jump", do = { refuel = "first('tank')" } }]
"""
SCRIPT = """
from dataclasses import dataclass, field
from enum import Enum
from ecsgame import EntityId, System, action, component, system

class Grade(Enum):
    LOW = 1
    HIGH = 2

@dataclass
class Stop:
    grade: Grade

@component
class Fuel:
    litres: int = 100
    rate: int = 1
    stops: list = field(default_factory=list)

@system
def burn(world, dt):
    for _, (fuel,) in world.query(Fuel):
        assert all(type(stop) is Stop and stop.grade is Grade.HIGH for stop in fuel.stops)
        fuel.litres -= fuel.rate

@action
def refuel(world, tank: EntityId):
    world.get(tank, Fuel).litres = 500
    world.get(tank, Fuel).stops.append(Stop(Grade.HIGH))

@system
class Odometer(System):
    ticks = 0

    def process(self, dt):
        self.ticks += 1
        self.world.vars["total"] = self.ticks

    def save_state(self):
        return self.ticks

    def load_state(self, state):
        self.ticks = state
"""


@pytest.fixture
def editor(play):
    editor = play(GAME, script=SCRIPT)
    tap(editor.game, "jump")
    editor.part("tank", "Fuel").litres = 90
    return editor


def test_an_edited_system_takes_over_the_old_ones_components_and_state(editor):
    ticks = editor.game.tick
    assert editor.edit("-= fuel.rate", "-= 10 * fuel.rate", "game.py") is None
    editor.game.step(2)
    fuel = editor.part("tank", "Fuel")
    assert (fuel.litres, len(fuel.stops), editor.game.vars["total"]) == (70, 1, ticks + 2)


def test_an_edited_action_takes_over(editor):
    editor.edit("= 500", "= 900", "game.py")
    tap(editor.game, "jump")
    assert editor.part("tank", "Fuel").litres > 890


def test_new_and_edited_defaults_reach_living_components(editor):
    editor.edit("rate: int = 1", "rate: int = 3\n    leak: float = 0.5", "game.py")
    fuel = editor.part("tank", "Fuel")
    assert (fuel.litres, fuel.rate, fuel.leak) == (90, 3, 0.5)


def test_the_script_is_not_run_again_for_an_edit_elsewhere(editor):
    fuel = editor.part("tank", "Fuel")
    editor.edit("Fuel = {}", "Fuel = { rate = 4 }")
    assert editor.part("tank", "Fuel") is fuel
    assert fuel.rate == 4


def test_a_module_that_the_script_imports_is_watched(play):
    script = """
    from ecsgame import system
    from tuning import STEP

    @system
    def climb(world, dt):
        world.vars["height"] += STEP
    """
    editor = play("vars = { height = 0 }", script=script, **{"tuning.py": "STEP = 1"})
    editor.game.step()
    editor.edit("1", "5", "tuning.py")
    editor.game.step()
    assert editor.game.vars["height"] == 6


@pytest.mark.parametrize(
    "registration", ["world.after(9, ring)", "world.on('bell', ring)", "world.on_contact(begin=ring)"]
)
def test_a_callback_of_the_old_script_needs_a_restart_but_survives_other_edits(editor, registration):
    editor.edit(
        "tank: EntityId):", f"tank: EntityId):\n    def ring(*_): pass\n    {registration}", "game.py"
    )
    tap(editor.game, "jump")
    assert editor.edit("Position = {}", "Position = { x = 1 }") is None
    assert (
        editor.edit("= 500", "= 900", "game.py")
        == "Restarted the scene, as the old script's ring was still in use."
    )
    editor.game.step()
    assert editor.part("tank", "Fuel").litres == 99


def test_a_new_field_with_no_default_needs_a_restart(editor):
    restart = editor.edit("    grade: Grade", "    grade: Grade\n    price: int", "game.py")
    assert restart == "Restarted the scene, as Stop.price is new and has no default."


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("def burn(world, dt):", "def burn(world, dt)", EcsGameError),
        ("    ticks = 0\n", "    def attach(self, world):\n        1 / 0\n", ZeroDivisionError),
    ],
)
def test_a_broken_script_leaves_the_old_one_running(editor, old, new, error):
    before = state_of(editor.game)
    with pytest.raises(error):
        editor.edit(old, new, "game.py")
    assert state_of(editor.game) == before
    editor.game.step(2)
    assert (editor.part("tank", "Fuel").litres, editor.game.vars["total"]) == (88, editor.game.tick)
