"""Working out expressions, and texts that hold them, in one world."""

from collections import defaultdict
from typing import Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.language import Language
from ecsgame.data.closures import Bound as Bound
from ecsgame.data.closures import NoEntityError, Scope
from ecsgame.data.operators import check_data
from ecsgame.data.syntax import Expression, Slot, Template, parse_expression, parse_template
from ecsgame.errors import EcsGameError, InvalidValueError, brief
from ecsgame.formats.translations import key_for, language_meant
from ecsgame.world import World

NUMBERS = frozenset((bool, int, float))
NO_SELF: Bound = {"self": None}


class Evaluator(Language):
    world: World
    scene: str

    def __init__(self, world: World, scene: str) -> None:
        self.world = world
        self.scene = scene
        #: By prefab, the names in its `let` that some spawn has replaced. A live edit spares them.
        self.replaced: defaultdict[str, set[str]] = defaultdict(set)
        #: By language, what each text becomes.
        self.translations: dict[str, dict[str, str]] = {}
        self.take_functions()

    def take_functions(self) -> None:
        """From the world's plugins, which a live edit may have changed."""
        specs = self.world.registry.functions
        self._scope = Scope(self.world, self.scene, dict(specs))
        # Drawing must not draw on the generator, or the frame rate would change the game.
        steady = {name: it for name, it in specs.items() if not it.random}
        self._steady_scope = Scope(self.world, self.scene, steady)

    def value(self, expression: Expression, bound: Bound, steady: bool = False) -> Any:
        try:
            result = expression.closure(self._steady_scope if steady else self._scope, bound)
            # Most are modest numbers, which need no further check.
            if not (type(result) in NUMBERS and -1e15 < result < 1e15):
                check_data(result)
        except (EcsGameError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            cause = f"there is no item {error}" if type(error) is KeyError else str(error).rstrip(".")
            kind = NoEntityError if isinstance(error, NoEntityError) else InvalidValueError
            raise kind(f"{brief(expression.text)} failed: {cause}.".replace("?.", "?")) from None
        return result

    def fill(self, template: Template, bound: Bound, steady: bool = False) -> str:
        text = ""
        for part in template:
            text += part if isinstance(part, str) else self._slot(part, bound, steady)
            check_data(text)
        return text

    def evaluate(self, text: str, entity: int | None) -> Any:
        return self.value(parse_expression(text), self.own_names(entity))

    def translate(self, text: str) -> str:
        if not self.translations:
            return text
        language = language_meant(self.world.vars.get("language"), self.translations)
        return self.translations.get(language, {}).get(key_for(text), text)

    def current(self, text: str, entity: int | None, names: Bound | None = None) -> Any:
        try:
            bound = self.own_names(entity, names) if names or entity is not None else NO_SELF
            return self.value(parse_expression(text), bound, True)
        except NoEntityError:
            return None

    def show(self, text: str, entity: int | None, names: Bound | None = None) -> str:
        if "{" not in text and "}" not in text:
            return text
        try:
            return self.fill(parse_template(text), self.own_names(entity, names), steady=True)
        except NoEntityError:
            return ""
        except EcsGameError as error:
            place = "" if entity is None else f"entity {entity}: "
            raise InvalidValueError(f"{place}text {brief(text)}: {error}") from None

    def own_names(self, entity: int | None, more: Bound | None = None) -> dict[str, Any]:
        """What an expression that lives in a component sees: `self`, and that entity's variables."""
        names = {"self": entity}
        if entity is not None and (variables := self.world.try_get(entity, Vars)):
            names.update(variables.values)
        if more:
            names.update(more)
        return names

    def _slot(self, slot: Slot, bound: Bound, steady: bool) -> str:
        value = self.value(slot.expression, bound, steady)
        if not slot.format:
            return as_text(value)
        try:
            rounded = isinstance(value, float) and slot.format[-1] in "bdx"
            return format(round(value) if rounded else value, slot.format)
        except (TypeError, ValueError):
            raise InvalidValueError(
                f"{brief(value)} cannot be shown in the format {slot.format!r}."
            ) from None


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)
