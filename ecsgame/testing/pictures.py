"""Comparing what a game shows with a stored picture."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

    from ecsgame.game.game import Game

# Out of 255. Graphics drivers round and filter a little differently.
NOTICEABLE = 24


def assert_picture(shown: "Game | Image", expected: str | Path, tolerance: float = 0.001) -> None:
    """Fails if more than the share `tolerance` of pixels differ noticeably from the picture at `expected`.

    It then writes NAME.diff.png beside it: expected, actual and the difference, side by side. If there is
    no such picture yet, it writes one and fails, so that someone looks at it first.
    """
    __tracebackhide__ = True
    from PIL import Image, ImageChops

    path = Path(expected)
    report = path.with_suffix(".diff.png")
    actual = (shown if isinstance(shown, Image.Image) else shown.screenshot()).convert("RGB")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        actual.save(path)
        raise AssertionError(f"there was no {path}, so it has been written. If it looks right, run again.")
    with Image.open(path) as file:
        wanted = file.convert("RGB")
    red, green, blue = ImageChops.difference(wanted, actual).split()
    changed = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(
        lambda gap: 255 * (gap > NOTICEABLE)
    )
    share = changed.histogram()[255] / (actual.width * actual.height)
    if wanted.size == actual.size and share <= tolerance:
        report.unlink(missing_ok=True)
        return
    sheet = Image.new("RGB", (wanted.width + actual.width + changed.width, max(wanted.height, actual.height)))
    sheet.paste(wanted, (0, 0))
    sheet.paste(actual, (wanted.width, 0))
    sheet.paste("red", (wanted.width + actual.width, 0), changed)
    sheet.save(report)
    cause = (
        f"{share:.2%} of pixels differ"
        if wanted.size == actual.size
        else f"it is {actual.size}, not {wanted.size}"
    )
    raise AssertionError(f"the picture is not {path}: {cause}. See {report}")
