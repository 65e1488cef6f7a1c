import pytest

from ecsgame import App, EcsGameError, Game, Text, Vars

GAME = """
    [vars]
    score = 7
    name = "{score} <b>"
    rates = [60, 50]
    table = { gold = 3 }
    [[entity]]
    tags = ["hero"]
    let = { lives = 2 }
    Position = { x = 3, y = 4 }
    Collider = { circle = 5 }
    Text = { text = "{lives} at {self.x}" }
    [[rule]]
    on = "rename"
    do = { set = "first('hero').Text.text", to = "name" }
"""


@pytest.fixture
def world(load):
    return load(GAME).world


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("score // 2 + 2 ** 3 - 7 % 4", 8),
        ("rates[-1] if 1 < score <= 7 and not false else 0", 50),
        ("table.gold + table['gold']", 6),
        ("first('hero').lives + first('hero').Position.y + first('hero').Collider.shape.radius", 11),
        ("without(['a', 'b', 'a', 'a'], 'a', 'a', 'c')", ["b", "a"]),
        ("[count('hero'), len(tagged('hero')), has_tag(self, 'hero'), alive(99)]", [1, 1, True, False]),
        ("[clamp(9, 0, 5), min(rates), max(1, 2), sign(-3), round(2.6), floor(-0.5)]", [5, 50, 2, -1, 3, -1]),
        ("[round(sin(30), 6), atan2(1, 0), ticks(30), width, scene]", [0.5, 90, 0.5, 800, "main"]),
        ("'*' * lives + 'x'", "**x"),
        ("5 ^ 1 | 8", 12),
        ("[0 or '' or 'last', 1 and 0 and 1 / 0, 2 or 1 / 0, 1 and 3]", ["last", 0, 2, 3]),
        ("[3 < 2 < 1 / 0, 1 < 2 > 3, 1 < 2 <= 2 != 3, 1 / 0 if false else 5]", [False, False, True, 5]),
        ("[60 in rates, 'b' not in 'abc', (1, 2).y, -+score, 7 / 2]", [True, False, 2, -7, 3.5]),
        ("'*' * self.x + 2.0 * '+'", "***++"),
        ("[rates[self.x - 2], 'abcd'[self.x], round(0.126, 2.0)]", [50, "d", 0.13]),
        ("[self.x | 4.0, self.x & 1, self.x ^ 1, ~self.x]", [7, 1, 2, -4]),
    ],
)
def test_values(world, text, value):
    assert world.language.evaluate(text, 1) == value


@pytest.mark.parametrize("text", ["'*' * 2.5", "rates[0.5]", "1.5 | 2"])
def test_a_fraction_is_not_rounded_unasked(world, text):
    with pytest.raises(EcsGameError, match=r"expected a whole number, not \d\.5\. Use round"):
        world.language.evaluate(text, None)


@pytest.mark.parametrize(
    ("slot", "shown"),
    [
        ("'*' * first('hero').lives", "**"),
        ("first('hero').Position.x:.1f", "3.0"),
        ("tagged('hero')[0].y", "4"),
        ("distance(first('hero'), first('hero'))", "0"),
        ("(score - 6).lives", "2"),
    ],
)
def test_a_text_about_an_entity_that_is_gone_is_blank(world, slot, shown):
    text = f"Hero: {{{slot}}}"
    assert world.show(text) == f"Hero: {shown}"
    world.despawn(1)
    world.step()
    assert world.show(text) == ""


def test_other_mistakes_about_entities_are_still_reported(world):
    with pytest.raises(EcsGameError, match="has no Health"):
        world.show("{first('hero').Health.points}")
    with pytest.raises(EcsGameError, match="has no x"):
        world.language.evaluate("first('ghost').x", None)


def test_an_unknown_function_is_named(world):
    with pytest.raises(EcsGameError, match=r"no such function: 'cuont'\. Did you mean count"):
        world.language.evaluate("cuont('hero')", None)


def test_a_function_that_works_out_an_expression_leaves_the_callers_names_alone():
    app = App()

    @app.scene
    def main(world):
        world.spawn(Vars(lives=2))

    @app.function
    def shown(world):
        return len(world.show("{1 + 1}"))

    assert Game.load(app).world.language.evaluate("shown() + lives", 1) == 3


def test_random_functions_keep_to_their_ranges(world):
    def draws(text):
        return {world.language.evaluate(text, None) for _ in range(200)}

    assert draws("random_int(-1, 1)") == {-1, 0, 1}
    assert draws("choice(rates)") == {50, 60}
    assert draws("floor(random(2, 4))") == {2, 3}
    assert draws("floor(random(2))") == {0, 1}
    assert draws("chance(0)") == draws("floor(random())") == {0}


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "self.__class__",
        "name.upper()",
        "name.upper",
        "(lambda: 1)()",
        "[x for x in rates]",
        "f'{score}'",
        "open('game.toml')",
        "self.Position",
        "self.Collider.shape.extent",
        "9 ** 9 ** 9",
        "1 << 99999",
        "'x' * 10 ** 9",
        "[0] * 10 ** 9",
        "'%999999999d' % 1",
        "2 ** 62 * 4",
        "1e308 * 10",
        "1 / 0",
        "rates[2]",
        "table['lead']",
        "sqrt(-1)",
        "1 +" * 3000 + "1",
        "-" * 1500 + "1",
        "(" * 500 + "1" + ")" * 500,
    ],
    ids=lambda text: text[:24],
)
def test_what_is_refused(world, text):
    with pytest.raises(EcsGameError):
        world.language.evaluate(text, 1)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{score:03d} {1 / 3:.2f} {4 / 2} {0.1 + 0.2} {1234567:,}", "007 0.33 2 0.3 1,234,567"),
        ("{{score}} {'a:b'} {score > 1}", "{score} a:b true"),
        ("{name}", "{score} <b>"),
    ],
)
def test_text(world, text, shown):
    assert world.show(text) == shown


def test_text_sees_its_entity_and_never_evaluates_a_value_put_into_it(world):
    assert world.show(world.get(1, Text).text, 1) == "2 at 3"
    world.emit("rename")
    assert world.show(world.get(1, Text).text, 1) == "{score} <b>"


def test_showing_text_cannot_use_the_generator(world):
    with pytest.raises(EcsGameError, match="random"):
        world.show("{random()}")


@pytest.mark.parametrize("growth", ["[it, it]", "it + it", "[it]"])
def test_a_value_cannot_grow_without_end(load, growth):
    game = load(
        f"vars.it = [1]\n[[rule]]\non = 'timer'\nevery = '1 tick'\ndo = {{ set = 'it', to = '{growth}' }}"
    )
    with pytest.raises(EcsGameError, match=r"rule\[0\]\.do\.to: .* limited to"):
        game.step(40)
