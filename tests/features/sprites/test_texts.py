import shutil

import pytest
from PIL import Image

from ecsgame import EcsGameError, Position, Rotation, Text
from ecsgame.render.lines import Style, break_lines, measure
from ecsgame.render.text.fonts import Fallbacks, fallbacks
from tests.pictures import RED, WHITE, batch_of, colors_in, lit_area, picture_of


def picture_with(stage, text, scale=1):
    entity = stage.spawn(Position(50, 50), text)
    picture = picture_of(stage, scale=scale)
    stage.despawn(entity)
    return picture


def wrapped(text, width):
    return [line.text for line in break_lines(text, Style(10, wrap=width))]


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
def test_align_puts_that_part_at_the_position(stage, align, share):
    left, _, right, _ = picture_with(stage, Text("HHH", align=align)).getbbox()
    assert left + share * (right - left) == pytest.approx(50, abs=2)


def test_capitals_are_centred_on_the_position_unless_valign_says_otherwise(stage):
    _, top, _, bottom = picture_with(stage, Text("H", size=40)).getbbox()
    assert (top + bottom) / 2 == pytest.approx(50, abs=1)
    assert picture_with(stage, Text("H\nH", valign="top")).getbbox()[1] > 50
    assert picture_with(stage, Text("H\nH", valign="bottom")).getbbox()[3] < 50


def test_each_line_is_aligned_by_itself(stage):
    picture = picture_with(stage, Text("HHH\r\nH", align="right"))
    upper, lower = picture.crop((0, 0, 100, 50)).getbbox(), picture.crop((0, 50, 100, 100)).getbbox()
    assert upper[2] == pytest.approx(lower[2], abs=1)
    assert upper[0] < lower[0] - 20


def test_lines_wrap_at_spaces_and_long_words_are_cut():
    width = measure("one two", Style(10))[0] + 1
    assert wrapped("one two one two one", width) == ["one two", "one two", "one"]
    assert wrapped("HHHHH", measure("HH", Style(10))[0] + 1) == ["HH", "HH", "H"]


@pytest.mark.parametrize("scale", [1.5, 4, 7.3])
def test_text_is_as_sharp_and_as_wide_at_any_scale(stage, scale):
    plain, large = picture_with(stage, Text("HIT", size=40)), picture_with(stage, Text("HIT", size=40), scale)
    assert [side / scale for side in large.getbbox()] == pytest.approx(plain.getbbox(), abs=1.5)
    row = list(large.convert("L").crop((0, int(56 * scale), large.width, int(56 * scale) + 1)).tobytes())
    blurred = [level for level in row if 10 < level < 245]
    assert len(blurred) <= 2 * 4  # at most one pixel on each side of four upright strokes


def test_colour_bold_outline_offset_and_rotation(stage):
    plain = picture_with(stage, Text("I", size=60))
    assert lit_area(picture_with(stage, Text("I", size=60, bold=True))) > 1.3 * lit_area(plain)
    assert colors_in(picture_with(stage, Text("I", size=60, outline="red"))) >= {RED, WHITE}
    assert picture_with(stage, Text("I", size=60, offset=(10, 0))).getbbox()[0] == plain.getbbox()[0] + 10
    stage.spawn(Position(50, 50), Rotation(90), Text("I", size=60))
    assert picture_of(stage).getbbox() == plain.transpose(Image.Transpose.ROTATE_270).getbbox()


def test_chinese_is_drawn_with_its_own_glyphs(stage):
    if fallbacks().face_for("一") is None:
        pytest.skip("no CJK font is installed")
    left, top, right, bottom = picture_with(stage, Text("一", size=80)).getbbox()
    assert right - left > 60 and bottom - top < 15  # one horizontal stroke, which no empty box is
    assert wrapped("你好你好你", 21) == ["你好", "你好", "你"]


def test_glyphs_that_no_font_has_give_one_warning_that_names_what_to_install(caplog):
    installed = Fallbacks()
    assert [installed.face_for(character) for character in ("\uffff", "\U0010fffe")] == [None, None]
    (warning,) = caplog.messages
    assert "U+FFFF" in warning and "apt install" in warning


def test_a_game_can_bring_its_own_font(stage, tmp_path):
    found = fallbacks().file_for("é")
    if found is None:
        pytest.skip("no font is installed")
    shutil.copy(found[0], tmp_path / "own.ttf")
    assert picture_with(stage, Text("Rag", font="own.ttf")) != picture_with(stage, Text("Rag"))


def test_a_file_that_is_no_font_is_refused(stage, tmp_path):
    (tmp_path / "own.ttf").write_text("not a font")
    with pytest.raises(EcsGameError, match=r"own\.ttf: not a scalable font"):
        picture_with(stage, Text("a", font="own.ttf"))


@pytest.mark.parametrize("text", ["", " ", "\n", "\0\u200b\t"])
def test_blank_text_draws_nothing(stage, text):
    stage.spawn(Position(50, 50), Text(text))
    assert batch_of(stage).count == 0


def test_a_wrong_alignment_is_refused_with_the_nearest():
    with pytest.raises(EcsGameError, match="Did you mean center"):
        Text("a", align="centre")


def test_a_frame_of_too_many_huge_characters_is_refused(stage, monkeypatch):
    monkeypatch.setattr("ecsgame.render.typesetting.LARGEST_AREA", 500_000)
    with pytest.raises(EcsGameError, match=r"Text of entity 1: .* Make them smaller"):
        picture_with(stage, Text("ABCDEFGH", size=700))
