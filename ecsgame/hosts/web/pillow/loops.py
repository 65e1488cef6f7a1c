import sys
from typing import Any


def pixels(function: str, *arguments: Any) -> Any:
    """Calls a function of page/pixels.js."""
    return sys.modules["ecsgame_pixels"].call(function, *arguments)
