"""Title lettering, from an alphabet of strokes on a grid 4 wide and 6 high."""

from PIL.Image import Image

from .canvas import Canvas, Pictures, Shape
from .palette import CYAN, GOLD, GREEN, INK, NIGHT, ORANGE, PINK, Ramp

# Each word is one stroke, and each pair of digits a point on it.
LETTERS = {
    "A": "06011030414146 0444",
    "B": "03334241300006364544 3344",
    "C": "4130100105163645",
    "D": "00063645413000",
    "E": "40000646 0333",
    "F": "400006 0333",
    "G": "41301001051636454323",
    "H": "0006 4046 0343",
    "I": "1030 2026 1636",
    "K": "0006 40412303 234546",
    "L": "000646",
    "M": "0600234046",
    "N": "06004640",
    "O": "100105163645413010",
    "R": "06003041423303 234546",
    "S": "401001021333444536 3606",
    "T": "0040 2026",
    "U": "000516364540",
    "W": "0006234640",
    "X": "00014546 40410506",
    "Y": "0002133342 4042 2326",
}
UNIT = 10  # Pixels to a step of the grid.
SLANT = 0.2


def pictures() -> Pictures:
    return {
        "logo_breakout": logo("BREAKOUT", CYAN, PINK),
        "logo_sky_raid": logo("SKY RAID", GOLD, ORANGE),
        "logo_platformer": logo("FOX TROT", GOLD, GREEN),
    }


def lettering(art: Canvas, text: str) -> Shape:
    strokes = []
    left = 0.0
    for letter in text:
        for stroke in LETTERS.get(letter, "").split():
            grid = [(int(x), int(y) - 3) for x, y in zip(stroke[::2], stroke[1::2], strict=True)]
            strokes.append([(left + x - y * SLANT, y) for x, y in grid])
        left += 2.5 if letter == " " else 6.1
    middle = (left - 2.1) / 2
    return art.union(
        art.line(*(((x - middle) * UNIT, y * UNIT - 4) for x, y in stroke), width=1.5 * UNIT)
        for stroke in strokes
    )


def logo(text: str, upper: Ramp, lower: Ramp) -> Image:
    width = max(580, 61 * len(text) - 36 * text.count(" ") + 60)
    art = Canvas(width, 150)
    face = lettering(art, text)
    block = art.union(face.moved(depth / 3, depth) for depth in range(10))
    art.glow(block.grown(6), lower.dark, 9, opacity=0.8)
    art.fill(block.grown(3.5), INK)
    art.fill(block, lower.dark, NIGHT.light)
    art.fill(face, upper.light, upper.base)
    art.fill(face & art.box(0, 22, width, 44), lower.base, lower.light)
    art.fill(face - face.moved(1, 2), "white")
    return art.picture()
