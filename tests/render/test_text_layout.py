"""Direction, shaping, line breaks and fallback, without drawing."""

# ruff: noqa: RUF001

import random
import subprocess
import sys
from itertools import pairwise

import pytest
from bidi import get_display
from uniseg.linebreak import line_break_boundaries

from ecsgame import Text, World, measure_text
from ecsgame.render.lines import Style, break_lines, measure
from ecsgame.render.text import breaking, fonts
from ecsgame.render.text.fonts import default_face, fallbacks

JAPANESE = "これは日本語の文章です。句読点は、行の先頭に来ません。「かぎ」も、そうです！"


def lines_of(text, wrap=None, portable=True, **style):
    return break_lines(text, Style(10, wrap=wrap, **style), portable)


def seen(text, wrap=None):
    """The characters of each line, from left to right."""
    return [
        "".join(line.text[it.cluster] for it in line.glyphs if it.advance) for line in lines_of(text, wrap)
    ]


def installed(character):
    if fallbacks().face_for(character) is None:
        pytest.skip(f"no installed font has {character}")


@pytest.mark.parametrize("bold", [False, True])
def test_the_default_font_has_latin_greek_and_cyrillic(bold):
    letters = "àéîõüßæøåœąčďęğłńőřşțžơưệẫ ΑΩαβγςάώΐ АЯаяёєїґђџәқ €£«»“”–—…←★♥"
    assert [it for it in letters if not default_face(bold).has(it)] == []


def test_only_the_characters_that_a_font_lacks_come_from_another():
    installed("一")
    (line,) = lines_of("café 一 Ω", portable=False)
    assert [it.face is default_face() for it in line.glyphs] == [True] * 5 + [False] + [True] * 2


def test_an_accent_typed_apart_is_the_same_letter():
    assert lines_of("e\u0301")[0].glyphs == lines_of("é")[0].glyphs


def test_digits_are_equally_wide_and_letters_are_kerned():
    assert len({measure(str(number), Style()) for number in range(100, 1000)}) == 1
    assert measure("AV", Style())[0] < measure("A", Style())[0] + measure("V", Style())[0]


def test_no_run_of_signs_becomes_another_sign():
    (line,) = lines_of("-> 3x4 =>")
    assert [it.number for it in line.glyphs] == [lines_of(it)[0].glyphs[0].number for it in line.text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("אבג דה!", "!הד גבא"),
        ("go אבג 12 דה now", "go הד 12 גבא now"),
        ("אבג one two דה.", ".הד one two גבא"),
        ("אב one (two)", "one (two) בא"),
        ("אב \u2066one!\u2069 גד", "דג one! בא"),
        ("one \u2068אב!\u2069 two", "one !בא two"),
        ("\u200fone two!", "!one two"),
    ],
)
def test_mixed_directions_are_ordered(text, expected):
    assert seen(text) == [expected]


def test_the_order_is_that_of_a_complete_implementation():
    generator = random.Random(1)
    for _ in range(1500):
        text = "".join(generator.choices("abאבجد12٣ ()[].,-%!", k=generator.randint(1, 14))).strip()
        # The oracle may mirror brackets, which here is left to HarfBuzz.
        alike = str.maketrans(")]", "([")
        assert seen(text)[0].translate(alike) == get_display(text).translate(alike), text


def test_a_right_to_left_paragraph_wraps_from_its_start():
    width = measure("אבג one", Style(10), True)[0]
    assert seen("אבג one two דה!", width + 10) == ["one גבא", "!הד two"]


def test_brackets_are_mirrored_from_right_to_left():
    opening, closing = (lines_of(it)[0].glyphs[0].number for it in "()")
    glyphs = lines_of("(א)")[0].glyphs
    assert [(it.cluster, it.number) for it in glyphs[::2]] == [(2, opening), (0, closing)]


def test_arabic_letters_take_their_joining_forms():
    installed("ب")
    alone, joined = (lines_of(it, portable=False)[0].glyphs for it in ("ب", "ببب"))
    assert len({it.number for it in [*alone, *joined]}) == 4


@pytest.mark.parametrize("portable", [True, False])
def test_a_japanese_line_neither_starts_with_a_stop_nor_ends_with_an_opening_bracket(portable):
    for wrap in range(40, 300, 5):
        lines = [line.text for line in lines_of(JAPANESE, wrap, portable)]
        assert "".join(lines) == JAPANESE
        assert not [it for it in lines if it[0] in "。、」！" or it[-1] == "「"]
        assert measure(JAPANESE, Style(10, wrap=wrap), portable)[0] <= wrap


def test_a_stop_stays_with_its_word_even_where_the_two_do_not_fit():
    assert [line.text for line in lines_of("はい。え、", 11)] == ["は", "い。", "え、"]
    assert [line.text for line in lines_of("HHHH。", measure("HHHH", Style(10))[0])] == ["HHH", "H。"]
    assert len(lines_of("!" * 40, 20)) > 4


@pytest.mark.parametrize(
    ("text", "first"),
    [("well-known", "well-"), ("a 10\xa0km", "a"), ("oh oui !", "oh"), ("ab\u200bcd", "ab\u200b")],
)
def test_lines_break_only_where_they_may(text, first):
    assert lines_of(text, measure(text, Style(10))[0] - 1)[0].text == first


def test_reading_only_the_ends_of_lines_finds_the_breaks_of_the_whole_paragraph():
    generator = random.Random(2)
    for _ in range(60):
        text = "".join(generator.choices('abc15   -.,!()"“”$日。', k=40)).strip()
        allowed = [0, *line_break_boundaries(text)]
        room = max(end - start for start, end in pairwise(allowed)) + generator.randrange(5)
        starts = [start for start, _ in breaking.wrap(text, [1] * len(text), room)] + [len(text)]
        for start, end in pairwise(starts):
            assert end == max(it for it in allowed if len(text[start:it].rstrip()) <= room), text


def test_a_cut_word_keeps_each_letter_with_its_marks():
    assert [line.text for line in lines_of("q\u0301" * 3, 1)] == ["q\u0301"] * 3


def test_a_text_fits_in_its_own_width():
    for size in (7, 13.3, 20, 31.7):
        width, height = measure("Play it again", Style(size))
        assert measure("Play it again", Style(size, wrap=width)) == (width, height)


def test_any_characters_are_laid_out():
    generator = random.Random(3)
    odd = "\0\t\r\n \xad\u0301\u200d\u202e\u202b\u202c\u2067\u2068\u2069\u3000"
    odd += "\ud800\ufe0f\ufffc\u05ff\U000e0001aאج(1)😀"
    for _ in range(400):
        text = "".join(generator.choices(odd, k=generator.randrange(12)))
        assert (
            measure(text, Style(10, wrap=generator.choice([None, 0.1, 15])), generator.random() < 0.5)[1] > 0
        )


def test_measure_text_is_the_same_on_every_machine(monkeypatch):
    monkeypatch.setattr(fonts, "fallbacks", lambda: pytest.fail("it asked for an installed font"))
    world = World()
    assert measure_text(world, Text("Café Ωμέγα Привет", size=32)) == (304.958984375, 40)
    assert measure_text(world, Text("鬼ヶ島\nשלום", size=30, bold=True)) == (90, 75)


def test_each_library_is_loaded_only_by_a_text_that_needs_it():
    program = (
        "import sys; from ecsgame import *; assert 'uharfbuzz' not in sys.modules;"
        "measure_text(World(), Text('Café', wrap=500));"
        "print({'bidi', 'uniseg'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_installed_fonts_are_found_without_fontconfig(monkeypatch):
    installed("א")
    monkeypatch.setattr("shutil.which", lambda name: None)
    assert fonts.Fallbacks().face_for("א").has("א")
