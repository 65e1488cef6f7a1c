"""Whatever is done to a game file, only an EcsGameError may come out."""

import re
import shutil
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import EcsGameError, Game, Position, Vars, World
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.finding import bundled_games
from ecsgame.data.standard import game_registry

VALUES = [
    *(
        "0",
        "-1",
        "1e300",
        "nan",
        "-inf",
        "1e-300",
        "0.5",
        "4294967296",
        "9" * 30,
        "true",
        "false",
        "1979-05-27",
    ),
    *("[]", "{}", "[[]]", "[1]", "[1, 2]", "['a', 'b']", "[{}]", "{ x = 1 }", "[true, nan]"),
    *(
        '""',
        '" "',
        '"{"',
        '"{}"',
        '"{tick}"',
        '"\\u0000"',
        '"../x"',
        '"tick"',
        '"[1, 2]"',
        "\"'a'\"",
        '"1e300"',
    ),
    *('"pointer"', '"event"', '"-1"', '"main"', '"start"', '"bullet"', '"ball"', "\"first('ball')\""),
]
VALUE = re.compile(r'"[^"\n]*"|(?<![\w.])-?\d[\d.]*|\{[^{}]*\}|\[[^\[\]]*\](?=\s*[,}\]])')
KEY = re.compile(r"\w+(?= =)")


def mutate(text, random):
    pattern, choices = (VALUE, VALUES) if random.random() < 0.8 else (KEY, KEY.findall(text))
    found = random.choice(list(pattern.finditer(text)))
    if random.random() < 0.1:
        return text[: found.start()] + text[found.end() + random.randrange(40) :]
    return text[: found.start()] + random.choice(choices) + text[found.end() :]


@pytest.mark.compiled_only
@pytest.mark.parametrize(
    "name",
    [
        name
        for name, file in bundled_games().items()
        if file.suffix == ".toml" and name not in ("swarm", "boids")
    ],
)
def test_mutated_samples(name, tmp_path):
    original, random, refused = bundled_games()[name].read_text(encoding="utf-8"), Random(name), 0
    shutil.copytree(bundled_games()[name].parent, tmp_path, dirs_exist_ok=True)
    played = 0
    # Most mutants are refused at load, so it goes on until some have been played too.
    while (played + refused < 40 or played < 3) and refused < 400:
        (tmp_path / "game.toml").write_text(mutate(original, random), encoding="utf-8")
        try:
            game = Game.load(tmp_path)
            game.input.press("confirm")
            game.step(62)
            game.world.digest()
            played += 1
        except EcsGameError:
            refused += 1
    assert refused > 0 and played >= 3


ATOMS = st.sampled_from(
    ["0", "-1", "2.5", "1e308", "2**62", "'a'", "[]", "[1, 'a']", "self", "pointer", "bag", "nope"]
)
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<", "==", "in", "and"]),
            inner,
        ),
        st.builds(
            "{}({})".format,
            st.sampled_from(sorted(game_registry().functions)),
            st.lists(inner, max_size=3).map(", ".join),
        ),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("({}).{}".format, inner, st.sampled_from(["x", "Position", "Vars", "values", "real"])),
        st.builds("{}{}".format, st.sampled_from(["-", "~", "not "]), inner),
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(EXPRESSIONS | st.text(max_size=12))
def test_any_expression_gives_plain_data_or_a_refusal(text):
    world = World(systems=[])
    evaluator, entity = Evaluator(world, "main"), world.spawn(Position(), Vars(bag={"x": [1]}))
    with suppress(EcsGameError):
        assert isinstance(evaluator.evaluate(text, entity), int | float | str | list | tuple | dict | None)
    with suppress(EcsGameError):
        assert isinstance(evaluator.show(f"{{{text}:>5}}", entity), str)
