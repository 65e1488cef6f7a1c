import pytest
import tomli
from jsonschema import Draft7Validator

from ecsgame.core.assets import bundled_folder
from ecsgame.data.schema import game_schema
from ecsgame.data.standard import game_registry

SCHEMA = game_schema(game_registry())
FILES = sorted(bundled_folder("games").glob("*/*.toml"))


def errors(text):
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(tomli.loads(text))]


def test_it_is_a_schema_that_describes_every_field():
    Draft7Validator.check_schema(SCHEMA)
    for name, definition in SCHEMA["definitions"].items():
        assert all(field["description"] for field in definition.get("properties", {}).values()), name


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_sample_validates(path):
    assert errors(path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "wrong",
    [
        "titel = 'x'",
        "[prefab.a]\nColider = {}",
        "[[entity]]\nCollider = { circle = -1 }",
        "[[entity]]\nBounds = { mode = 'bonce' }",
        "[[scene.a.entity]]\nPosition = { z = 1 }",
        "[[rule]]\non = 'start'\ndo = [{ despwan = 'a' }]",
        "[[rule]]\non = 'start'\ndo = { set = 'a' }",
        "[input]\nfire = 'key.spce'",
    ],
)
def test_mistakes_do_not(wrong):
    assert errors(f"[game]\nformat = 1\n{wrong}")
