"""Names that rules and listeners pick entities by."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, init=False, slots=True)
class Tags:
    """Names for what the entity is. They cannot be edited: add a new Tags to replace them."""

    names: tuple[str, ...]

    def __init__(self, *names: str) -> None:
        if not all(isinstance(name, str) for name in names):
            raise TypeError(f'Tags takes separate strings, as in Tags("ball", "red"), not {names!r}')
        object.__setattr__(self, "names", tuple(dict.fromkeys(names)))

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)
