"""Cuts the default font in assets/fonts/ from Inter. Needs fontTools, and Debian's fonts-inter-variable."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

INTER = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "fonts"
# A little heavier than for print, to hold up over a game's pictures.
WEIGHTS = {"Regular": 480, "Bold": 780}
# Share of the size. Inter's bold space is so narrow that an outline fills it.
WORD_SPACE = 0.27
CHARACTERS = (
    "20-17F,18F,192,1A0-1B0,1CD-1DC,1E6-1E7,218-21B,259,2BB-2BC,2C6-2DD,300-328,1E00-1EFF,"  # Latin
    "370-3CE,400-4FF,"  # Greek and Cyrillic
    "2000-2044,2070-2089,20A0-20BF,2116,2122,2190-21FF,2212-2265,2318-23CF,25A0-27BF,2B06,FFFD"  # signs
)
# Without Inter's contextual alternates, which would show "->" as an arrow and "3x4" with a times sign.
FEATURES = ["ccmp", "kern", "mark", "mkmk"]


def cut(source: str, name: str, weight: int) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # Digits of one width keep a score from shaking as it counts.
    features, lookups = font["GSUB"].table.FeatureList.FeatureRecord, font["GSUB"].table.LookupList.Lookup
    (index,) = next(it for it in features if it.FeatureTag == "tnum").Feature.LookupListIndex
    digits = {code: lookups[index].SubTable[0].mapping[font.getBestCmap()[code]] for code in b"0123456789"}
    for table in font["cmap"].tables:
        table.cmap |= digits
    options = subset.Options(layout_features=FEATURES, hinting=False, notdef_outline=True, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    font = instantiateVariableFont(font, {"wght": weight})
    for glyph in digits.values():  # their widths are rounded apart
        font["hmtx"][glyph] = font["hmtx"][digits[ord("0")]][0], font["hmtx"][glyph][1]
    font["hmtx"][font.getBestCmap()[ord(" ")]] = round(WORD_SPACE * font["head"].unitsPerEm), 0
    font.save(FOLDER / f"Inter-{name}.ttf")


if __name__ == "__main__":
    for name, weight in WEIGHTS.items():
        cut(sys.argv[1] if sys.argv[1:] else INTER, name, weight)
