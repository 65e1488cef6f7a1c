"""Markup, the reveal, even fading, and fonts of pictures, by their pixels."""

import pytest
from PIL import Image, ImageChops

from ecsgame import EcsGameError, Position, Rotation, Text, measure_text
from ecsgame.render.batch import Batch, packed
from ecsgame.render.lines import Style
from ecsgame.render.text.fonts import fallbacks
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, colors_in, lit_area, picture_of

FNT = """info face="Two letters" size=-4 smooth=1
common lineHeight=5 base=4 pages=1 packed=0
page id=0 file="{page}"
chars count=3
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=2 xadvance=3 page=0 chnl=15
char id=66 x=2 y=0 width=1 height=2 xoffset=1 yoffset=0 xadvance=3 page=0 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
kerning first=65 second=66 amount=-1
"""


def picture_with(stage, *components, at=(50, 50), **options):
    entity = stage.spawn(Position(*at), *components)
    picture = picture_of(stage, **options)
    stage.despawn(entity)
    return picture


def box_of(picture, color):
    differences = ImageChops.difference(picture, Image.new("RGB", picture.size, color)).split()
    largest = ImageChops.lighter(differences[0], ImageChops.lighter(*differences[1:]))
    return largest.point([255] + [0] * 255).getbbox()


def largest_difference(first, second):
    return max(high for _, high in ImageChops.difference(first, second).getextrema())


def installed(text):
    if not all(map(fallbacks().face_for, text)):
        pytest.skip(f"no installed font has {text}")


@pytest.fixture
def bitmap_font(image_file, tmp_path):
    page = image_file("white #0000 white", "white white white")

    def save(change=lambda text: text):
        name = f"font{len(list(tmp_path.iterdir()))}.fnt"
        (tmp_path / name).write_bytes(change(FNT.format(page=page)).encode())
        return name

    return save


def test_hebrew_is_drawn_from_the_right(stage):
    installed("ש")
    picture = picture_with(stage, Text("[color=red]ש[/color]ל[color=blue]ם", size=40, markup=True))
    assert box_of(picture, BLUE)[0] < box_of(picture, WHITE)[0] < box_of(picture, RED)[0]


def test_arabic_is_drawn_joined_even_across_colours(stage):
    installed("ب")
    picture = picture_with(stage, Text("ب[color=white]بب[/color]ب", size=30, markup=True))
    left, _, right, _ = picture.getbbox()
    assert all(picture.getprojection()[0][left:right])
    assert picture == picture_with(stage, Text("بببب", size=30))


def test_an_accent_leaves_the_other_letters_as_they_were(stage):
    plain, accented = (
        picture_with(stage, Text(it, size=30, align="left"), at=(5, 50)) for it in ("Rag", "Rag é")
    )
    box = plain.getbbox()
    assert accented.crop(box) == plain.crop(box) and accented != plain


def test_tags_colour_and_thicken_and_nest(stage):
    picture = picture_with(stage, Text("[color=red]I[Color = lime]I[/color]I[/COLOR]I", size=50, markup=True))
    red, lime, white = (box_of(picture, it) for it in (RED, LIME, WHITE))
    assert red[0] < lime[0] < lime[2] < red[2] < white[0]
    assert picture_with(stage, Text("[b]Hi[/b]", markup=True)) == picture_with(stage, Text("Hi", bold=True))


@pytest.mark.parametrize(
    ("written", "shown"), [("[[b]", "[b]"), ("[B] [1/2]", "[B] [1/2]"), ("{{[b][/b]}}", "{{}}")]
)
def test_other_brackets_are_plain(stage, written, shown):
    assert picture_with(stage, Text(written, markup=True)) == picture_with(stage, Text(shown))


def test_tags_are_plain_without_markup(stage):
    assert measure_text(stage, Text("[b]"))[0] > measure_text(stage, Text("[b]", markup=True))[0] == 0


def test_an_icon_is_as_high_as_the_text_and_keeps_its_colours(stage, image_file):
    text = Text(f"I[icon={image_file('red red')}]I", size=30, color="blue", markup=True)
    picture = picture_with(stage, text)
    (left, top, right, bottom), letters = box_of(picture, RED), box_of(picture, BLUE)
    assert (right - left, bottom - top) == (60, 30)
    assert letters[0] < left < right < letters[2] and (top + bottom) / 2 == pytest.approx(50, abs=1)


@pytest.mark.parametrize(
    "scene",
    [
        'Text = { text = "{name}", markup = true, size = 7 }',
        'Text = { text = "{[name][0]}", markup = true, size = 7 }',
        'Text = { text = "", markup = true, size = 7 }\n'
        '[[rule]]\non = "start"\ndo = [{ set = "first(\'label\').Text.text", to = "name" }]',
    ],
)
def test_a_value_is_never_read_as_markup(game_from, stage, scene):
    name = "[color=red]II[[[/b]"
    game = game_from(
        f'[vars]\nname = "{name}"\n[[entity]]\ntags = ["label"]\nPosition = {{ x = 50, y = 50 }}\n{scene}'
    )
    game.step(2)
    assert picture_of(game.world) == picture_with(stage, Text(name, size=7))


def test_a_value_may_choose_a_tags_colour(game_from):
    text = 'Text = { text = "[color={team}]I", markup = true, size = 60 }'
    game = game_from(f'[vars]\nteam = "lime"\n[[entity]]\nPosition = {{ x = 50, y = 50 }}\n{text}')
    assert LIME in colors_in(picture_of(game.world))


@pytest.mark.parametrize(
    ("text", "message"),
    [("[colour=red]a", "Did you mean color"), ("a[/b]", "closes no tag"), ("[icon=]", "not a tag")],
)
def test_a_wrong_tag_is_refused(text, message):
    with pytest.raises(EcsGameError, match=message):
        Text(text, markup=True)


def test_a_reveal_adds_letters_where_they_end_up(stage):
    steps = [picture_with(stage, Text("HIT HIT HH", size=24, wrap=70, reveal=it / 10)) for it in range(11)]
    areas = [lit_area(it) for it in steps]
    assert areas[0] == 0 and areas == sorted(areas) and len(set(areas)) == 9  # a space adds nothing
    assert all(ImageChops.lighter(it, steps[-1]) == steps[-1] for it in steps)
    assert steps[-1] == picture_with(stage, Text("HIT HIT HH", size=24, wrap=70))


def test_a_reveal_follows_the_order_of_reading(stage):
    installed("ש")
    assert picture_with(stage, Text("שלום", size=30, reveal=0.25)).getbbox()[0] > 50


def test_a_reveal_can_be_tweened(game_from):
    game = game_from(
        '[[entity]]\nPosition = { x = 50, y = 50 }\nText = { text = "HHHH", reveal = 0 }\n'
        'Tween = { path = "Text.reveal", to = 1, duration = 1, ease = "linear" }'
    )
    game.step(35)
    half = lit_area(picture_of(game.world))
    game.step(30)
    assert half == pytest.approx(lit_area(picture_of(game.world)) / 2, rel=0.02) and half > 0


@pytest.mark.parametrize(
    "options",
    [
        {"text": "WAV", "outline": "red"},
        {"text": "[color=lime]a[/color]b[icon=heart.png]", "outline": "#123456", "markup": True},
        {"text": "بببب", "bold": True},
    ],
)
def test_a_faded_text_is_the_whole_text_mixed_evenly_with_what_is_behind(stage, options):
    whole, half = (
        picture_with(stage, Text(size=36, alpha=it, **options), background="blue") for it in (1, 0.5)
    )
    assert largest_difference(half, Image.blend(whole, Image.new("RGB", whole.size, BLUE), 0.5)) <= 2


def test_a_faded_text_turns_and_is_drawn_only_as_far_as_it_is_seen(stage):
    def long(alpha):
        return Text("WAVE " * 200, size=40, outline="red", align="right", alpha=alpha)

    whole, half = (picture_with(stage, long(it), Rotation(90), at=(50, 4100)) for it in (1, 0.5))
    assert RED in colors_in(whole)
    assert largest_difference(half, Image.blend(whole, Image.new("RGB", whole.size), 0.5)) <= 2


def test_a_see_through_colour_does_not_show_the_outline_behind_it(stage):
    picture = picture_with(stage, Text("I", size=80, color="#0000", outline="red"))
    assert picture.getpixel((50, 50)) == BLACK and RED in colors_in(picture)


def test_an_outline_is_equally_wide_all_round(stage):
    plain, outlined = (picture_with(stage, Text("O", size=75, outline=it)).getbbox() for it in (None, "red"))
    assert [abs(a - b) for a, b in zip(plain, outlined, strict=True)] == pytest.approx([6] * 4, abs=1)


def test_a_fade_makes_one_picture_and_a_changing_text_does_not_pile_them_up():
    batch, regions = Batch(), []
    for frame in range(400):
        batch.begin(800, 100)
        for text in ("fading", f"{frame:012}"):
            tiles = batch.typesetter.drawing(
                text, Style(60), 1, packed("white"), packed("red"), True, 1
            ).tiles
            regions += [region for region, *_ in batch.typesetter.merged(tiles, 0, 0, 900)]
    assert len(set(regions[:40:2])) == 1
    assert len(regions[-1].page.pictures) < 100


def test_a_bitmap_font_is_drawn_pixel_for_pixel(stage, bitmap_font):
    text = Text("AB A\nB", font=bitmap_font(), size=12, align="left", valign="top", color="red")
    rows = ["...#......", "...#......", "#......#..", "##.....##.", "..........", ".#........", ".#........"]
    expected = Image.new("RGB", (100, 100))
    for y, row in enumerate(rows):
        for x in (x for x, cell in enumerate(row) if cell == "#"):
            expected.paste(RED, (50 + 3 * x, 50 + 3 * y, 53 + 3 * x, 53 + 3 * y))
    assert picture_with(stage, text) == expected
    assert measure_text(stage, text) == (30, 30)


def test_a_bitmap_font_has_outlines_and_bold_and_falls_back(stage, bitmap_font):
    def shown(text, **options):
        return picture_with(stage, Text(text, font=bitmap_font(), size=40, **options))

    assert colors_in(shown("B", outline="red")) == {BLACK, RED, WHITE}
    assert lit_area(shown("B", bold=True)) == 2 * lit_area(shown("B")) == 400
    assert lit_area(shown("é")) == pytest.approx(lit_area(picture_with(stage, Text("é", size=40))))


def as_xml(text):
    lines = (line.partition(" ") for line in text.replace("Two letters", "Two").splitlines())
    quoted = (
        f"<{kind} " + " ".join(it if '"' in it else it.replace("=", '="') + '"' for it in rest.split())
        for kind, _, rest in lines
    )
    return '<?xml version="1.0"?><font>' + "/>".join(quoted) + "/></font>"


@pytest.mark.parametrize("change", [as_xml, str.upper, lambda text: "\ufeff" + text.replace("\n", "  \r\n")])
def test_a_bitmap_font_reads_alike_however_it_was_saved(stage, bitmap_font, change):
    plain, changed = (
        picture_with(stage, Text("AB A", font=it)) for it in (bitmap_font(), bitmap_font(change))
    )
    assert changed == plain


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("info", "BMF\3", "binary BMFont"),
        ("x=2", "x=9", r"\.fnt:6: this char is not within its page"),
        ("x=2", "x=2.5", "needs a whole number for x"),
        ("xadvance=2 page=0", "xadvance=2 page=3", "page 3"),
        ("common", "", "no 'common' line"),
        ("packed=0", "packed=1", "colour channels"),
        (".png", "s.png", "no file"),
    ],
)
def test_a_faulty_bitmap_font_is_refused_with_the_cause(stage, bitmap_font, old, new, message):
    with pytest.raises(EcsGameError, match=message):
        measure_text(stage, Text("A", font=bitmap_font(lambda text: text.replace(old, new))))


@pytest.mark.parametrize("version", [0, 1])
def test_a_colour_font_keeps_its_colours(stage, tmp_path, version):
    builder = pytest.importorskip("fontTools.fontBuilder").FontBuilder(100)
    pen = pytest.importorskip("fontTools.pens.ttGlyphPen").TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 50)), pen.lineTo((100, 50)), pen.lineTo((100, 0)), pen.closePath()
    square, names = pen.glyph(), [".notdef", "face", "layer"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({0x1F600: "face"})
    builder.setupGlyf({".notdef": pen.glyph(), "face": pen.glyph(), "layer": square})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (100, 0)))
    builder.setupHorizontalHeader()
    paint = {"Format": 10, "Glyph": "layer", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
    builder.setupCOLR({"face": paint if version else [("layer", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(tmp_path / "emoji.ttf")
    left, top, right, bottom = box_of(
        picture_with(stage, Text("😀", font="emoji.ttf", size=40, color="blue")), RED
    )
    assert (right - left, bottom - top) == (40, 20) and top < 50 < bottom
