"""Values that were read once, at load, and are worked out each time that they are needed."""

from collections.abc import Callable
from typing import Any

from ecsgame.data.evaluation import Bound, Evaluator
from ecsgame.data.problems import GameFileError, Place
from ecsgame.errors import EcsGameError, InvalidValueError


class Dynamic:
    """A value that must be made afresh. Anything else that a reader returns is a constant.

    It is `fixed` when it always comes out equal, and is only remade because it can be edited.
    """

    __slots__ = ("fixed", "make")

    def __init__(self, make: Callable[[Evaluator, Bound], Any], fixed: bool = False) -> None:
        self.make = make
        self.fixed = fixed


def resolve(value: Any, evaluator: Evaluator, bound: Bound) -> Any:
    return value.make(evaluator, bound) if type(value) is Dynamic else value


def is_fixed(value: Any) -> bool:
    return type(value) is not Dynamic or value.fixed


def sample(value: Any) -> Any:
    """What a fixed value comes out as. It needs no world."""
    return value.make(None, {}) if type(value) is Dynamic else value  # type: ignore[arg-type]


def computed(place: Place, make: Callable[[Evaluator, Bound], Any], fixed: bool = False) -> Dynamic:
    """A Dynamic whose failures name their place in the file."""

    def make_or_blame(evaluator: Evaluator, bound: Bound) -> Any:
        try:
            return make(evaluator, bound)
        except GameFileError:
            raise
        except EcsGameError as error:
            raise GameFileError(f"{place}: {error}") from None

    return Dynamic(make_or_blame, fixed)


def assemble(build: Callable[..., Any], arguments: dict[str, Any], place: Place, shareable: bool) -> Any:
    """`build(**arguments)`, where any argument may be Dynamic. A fixed result is tried out at once."""
    makers = [(name, value.make) for name, value in arguments.items() if type(value) is Dynamic]

    def make(evaluator: Evaluator, bound: Bound) -> Any:
        values = arguments.copy()
        for name, maker in makers:
            values[name] = maker(evaluator, bound)
        try:
            return build(**values)
        except EcsGameError:
            raise
        except (ValueError, OverflowError) as error:
            raise InvalidValueError(str(error)) from None

    fixed = all(map(is_fixed, arguments.values()))
    made = sample(Dynamic(make)) if fixed else None
    if makers:
        return computed(place, make, fixed)
    return made if shareable else Dynamic(lambda evaluator, bound: build(**arguments), fixed=True)


def collect(kind: Callable[[Any], Any], items: list[Any], shareable: bool) -> Any:
    """A list, tuple or set of `items`, any of which may be Dynamic."""
    if shareable and not any(type(item) is Dynamic for item in items):
        return kind(items)
    return Dynamic(
        lambda evaluator, bound: kind([resolve(item, evaluator, bound) for item in items]),
        all(map(is_fixed, items)),
    )
