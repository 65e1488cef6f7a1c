"""Reading what a file wrote for a field, by the field's annotation.

Where a number, a list or true/false belongs, text is an expression. Where text belongs, only what is in
{braces} is. Either is parsed and checked here, once.
"""

import ast
from collections.abc import Collection, Mapping
from dataclasses import is_dataclass
from typing import Any

from ecsgame.core.annotations import Hint, interpret
from ecsgame.core.durations import is_duration_text
from ecsgame.core.fields import Field, OpenFields, fields_of
from ecsgame.core.kinds import Kind, NonNegative
from ecsgame.data.documents import Item, respell
from ecsgame.data.meanings import Meanings
from ecsgame.data.names import MEMBER, Names
from ecsgame.data.operators import check_data
from ecsgame.data.problems import Place, Problems
from ecsgame.data.scalars import Check, check_for
from ecsgame.data.shapes import RADIUS_KEY, SHAPE_KEYS, is_shape
from ecsgame.data.syntax import Slot, parse_expression, parse_template, refuse_unwritable
from ecsgame.data.values import assemble, collect, computed
from ecsgame.data.widgets import read_widget
from ecsgame.errors import InvalidValueError, brief, suggest

TEXT_KINDS = {
    Kind.COLOR,
    Kind.EVENT,
    Kind.FILE,
    Kind.IMAGE,
    Kind.INPUT,
    Kind.PREFAB,
    Kind.SCENE,
    Kind.SOUND,
    Kind.TAG,
}
NAME_KINDS = {Kind.INPUT, Kind.PREFAB, Kind.SCENE, Kind.TAG}
FILE_KINDS = {Kind.FILE, Kind.IMAGE, Kind.SOUND}
SEQUENCES = (tuple, list, set, frozenset)
ANY = interpret(Any)
KEPT_DURING_PLAY = "this is state that is kept during play. A file can read it, but not set it."


class Reader:
    """Each method returns a constant or a Dynamic, or notes a problem and returns None.

    `bound` are the names that expressions may use besides variables; None forbids expressions. `own` are
    those for expressions that stay in a component and are worked out later.
    """

    def __init__(
        self,
        names: Names,
        meanings: Meanings,
        bound: Collection[str] | None = None,
        own: Mapping[str, Any] | None = None,
    ) -> None:
        self.names = names
        self.problems: Problems = names.problems
        self.meanings = meanings
        self.bound = bound
        self.own = own or {}

    def within(self, bound: Collection[str], own: Mapping[str, Any] | None = None) -> "Reader":
        return Reader(self.names, self.meanings, bound, own)

    def read(self, annotation: Any, item: Item) -> Any:
        return self._value(interpret(annotation), item)

    def record(self, kind: type[Any], items: dict[str, Item], place: Place) -> Any:
        """An instance of a dataclass."""
        return self.instance(kind, self.arguments(fields_of(kind), items, place), place)

    def instance(self, kind: type[Any], arguments: dict[str, Any] | None, place: Place) -> Any:
        if arguments is not None:
            with self.problems.at(place):
                frozen = kind.__dataclass_params__.frozen
                return assemble(kind, arguments, place, frozen)
        return None

    def fields_in(self, item: Item, kind: type[Any]) -> dict[str, Item]:
        """A table's items, under the keys that a dataclass has for them."""
        fields = fields_of(kind)
        keys = [name.rstrip("_") for name in fields]
        if "shape" in fields and is_shape(fields["shape"]):
            keys += [*SHAPE_KEYS, RADIUS_KEY]
        return respell(item.table(self.problems), keys, self.problems)

    def arguments(
        self, fields: dict[str, Field], items: dict[str, Item], place: Place
    ) -> dict[str, Any] | None:
        """The values for `fields`, or None if any is wrong or missing."""
        by_key = {name.rstrip("_"): field for name, field in fields.items() if field.settable}
        items, arguments = dict(items), {}
        keys = list(by_key)
        if "shape" in by_key and is_shape(by_key["shape"]):
            keys = [*(key for key in keys if key != "shape"), *SHAPE_KEYS]
            if by_key.pop("shape").required or SHAPE_KEYS.keys() & items:
                arguments["shape"] = self._shape(items, place)
        misspelt = ""
        for key, item in items.items():
            if isinstance(fields, OpenFields) and key == fields.table:
                arguments[key] = self._open_table(fields, item)
            elif key in by_key:
                arguments[by_key[key].name] = self._value(by_key[key].hint, item)
            elif key in fields and not fields[key].settable:
                self.problems.add(item.place, KEPT_DURING_PLAY)
                arguments[key] = None
            else:
                misspelt += (hint := suggest(key, keys))
                self.problems.add(item.place, f"no such key.{hint}")
                arguments[key] = None
        for key, field in by_key.items():
            if field.required and key not in items:
                arguments[key] = None
                if f"mean {key}?" not in misspelt:
                    self.problems.add(place, f"`{key}` is missing.")
        return None if any(value is None for value in arguments.values()) else arguments

    def expression(self, item: Item, check: Check) -> Any:
        if self.bound is None:
            raise InvalidValueError(
                f"{brief(item.raw)} is text or an expression. Write the value, without quotes."
            )
        text = item.raw.strip()
        refuse_unwritable(text, self.bound)
        expression = parse_expression(text[1:-1] if text.startswith("{") and text.endswith("}") else text)
        self.names.check_expression(expression, item.place, self.bound)
        if isinstance(expression.tree, ast.Constant):
            check_data(expression.tree.value)
            return check(expression.tree.value)
        return computed(item.place, lambda evaluator, bound: check(evaluator.value(expression, bound)))

    def check_for(self, annotation: Any) -> Check:
        """Checks a value that was worked out during play."""
        hint = interpret(annotation)
        return self._check_for(hint.members[0] if len(hint.members) == 1 else hint)

    def _check_for(self, hint: Hint) -> Check:
        if hint.kind is not None:
            return self.meanings.check_for(hint.kind)
        if hint.base is Any:
            return lambda value: value
        return bool if hint.base is bool else check_for(hint.annotation)

    def _value(self, hint: Hint, item: Item) -> Any:
        with self.problems.at(item.place):
            if not (members := hint.members):
                raise InvalidValueError("only Python can set this.")
            return self._read(next((it for it in members if _suits(it, item.raw)), members[0]), item)
        return None

    def _read(self, hint: Hint, item: Item) -> Any:
        base, raw = hint.base, item.raw
        if hint.kind is not None:
            return self._meaning(hint.kind, item)
        if base is Any:
            return self._anything(item)
        if isinstance(raw, str):
            return (self._text if hint.is_text else self.expression)(item, self._check_for(hint))
        if isinstance(base, type) and is_dataclass(base):
            is_table = item.is_a(dict, self.problems)
            return self.record(base, self.fields_in(item, base), item.place) if is_table else None
        if base in SEQUENCES and isinstance(raw, list):
            return self._sequence(hint, item)
        if base is dict and isinstance(raw, dict):
            keys, values = hint.items or (ANY, ANY)
            for key in raw if keys.kind is Kind.LIVE_TEXT else ():
                self._value(keys, Item(key, item.place))
            return self._mapping(values, item)
        return check_for(hint.annotation)(raw)

    def _meaning(self, kind: Kind, item: Item) -> Any:
        check, raw = self.meanings.check_for(kind), item.raw
        if kind is Kind.WIDGET:
            return read_widget(self, item)
        if kind is Kind.COLOR and isinstance(raw, list) and any(isinstance(part, str) for part in raw):
            channels = self._sequence(interpret(tuple[float, ...]), item)
            return channels and assemble(lambda color: check(color), {"color": channels}, item.place, True)
        if not isinstance(raw, str):
            return check(raw)
        if kind is Kind.LIVE_TEXT:
            for slot in parse_template(raw):
                if isinstance(slot, Slot):
                    self.names.check_expression(slot.expression, item.place, ["self", *self.own], steady=True)
            return raw
        if kind in (Kind.FORMULA, Kind.VARIABLE):
            text = check(raw)
            named = text if kind is Kind.FORMULA else text.partition(".")[0]
            self.names.check_expression(parse_expression(named), item.place, ["self", *self.own], steady=True)
            return text
        if kind in TEXT_KINDS:
            value = self._text(item, self._scene if kind is Kind.SCENE and "{" in raw else check)
            if isinstance(value, str) and kind in NAME_KINDS:
                self.names.use(kind.value, value, item.place)
            elif isinstance(value, str) and kind is Kind.EVENT:
                self.names.defined[kind.value].add(value)
            elif isinstance(value, str) and kind in FILE_KINDS:
                self.names.files.setdefault(value, item.place)
            else:
                self.names.computed.add(kind.value)
            return value
        if kind is Kind.MASK and raw.strip() in self.meanings.masks:
            return check(raw.strip())
        if kind in (Kind.DURATION, Kind.INTERVAL) and (is_duration_text(raw) or _has_a_unit(raw)):
            return check(raw)
        if kind is Kind.INTERVAL and self.bound is not None:
            self.names.check_expression(parse_expression(raw), item.place, ["self", *self.own])
            return raw
        return self.expression(item, check)

    def _scene(self, value: Any) -> Any:
        """A change of scene waits for the end of the tick, when the rule that asked for it is forgotten."""
        name, scenes = self.meanings.check_for(Kind.SCENE)(value), self.names.defined[Kind.SCENE.value]
        if self.bound is not None and name not in scenes:
            raise InvalidValueError(f"no such scene: {name!r}.{suggest(name, scenes)}")
        return name

    def _text(self, item: Item, check: Check) -> Any:
        template = (item.raw,) if self.bound is None else parse_template(item.raw)
        slots = [part for part in template if isinstance(part, Slot)]
        if not slots:
            return check("".join(map(str, template)))
        for slot in slots:
            self.names.check_expression(slot.expression, item.place, self.bound or ())
        return computed(item.place, lambda evaluator, bound: check(evaluator.fill(template, bound)))

    def _anything(self, item: Item) -> Any:
        if isinstance(item.raw, str) and self.bound is not None:
            return self.expression(item, lambda value: value)
        if isinstance(item.raw, list):
            return self._sequence(interpret(list), item)
        if isinstance(item.raw, dict):
            self.names.defined[MEMBER].update(item.raw)
            return self._mapping(ANY, item)
        check_data(item.raw)
        return item.raw

    def _sequence(self, hint: Hint, item: Item) -> Any:
        items, kind = item.list(self.problems), hint.base
        inner = hint.items if hint.fixed else (hint.items[:1] or (ANY,)) * len(items)
        if len(inner) != len(items):
            raise InvalidValueError(f"expected a list of {len(inner)}, not {brief(item.raw)}.")
        values = [self._value(it, part) for it, part in zip(inner, items, strict=True)]
        return None if any(value is None for value in values) else collect(kind, values, kind is tuple)

    def _mapping(self, inner: Hint, item: Item) -> Any:
        values = {key: self._value(inner, part) for key, part in item.table(self.problems).items()}
        return (
            None
            if any(value is None for value in values.values())
            else assemble(dict, values, item.place, False)
        )

    def _open_table(self, fields: OpenFields, item: Item) -> Any:
        if not item.is_a(dict, self.problems):
            return None
        values = {key: self._value(fields[key].hint, part) for key, part in item.table(self.problems).items()}
        wrong = any(value is None for value in values.values())
        return None if wrong else assemble(dict, values, item.place, False)

    def _shape(self, items: dict[str, Item], place: Place) -> Any:
        """Takes the shape's keys out of `items`."""
        given = {key: items.pop(key) for key in SHAPE_KEYS if key in items}
        if len(given) != 1:
            if given or not any(suggest(key, SHAPE_KEYS).endswith("?") for key in items):
                self.problems.add(place, f"give exactly one of {', '.join(SHAPE_KEYS)}.")
            return None
        ((key, item),) = given.items()
        annotation, build = SHAPE_KEYS[key]
        arguments = {key: self.read(annotation, item)}
        if key == "pixels":
            arguments["assets"] = self.meanings.assets
        if key == "segment" and RADIUS_KEY in items:
            arguments[RADIUS_KEY] = self.read(NonNegative, items.pop(RADIUS_KEY))
        if all(value is not None for value in arguments.values()):
            with self.problems.at(item.place):
                return assemble(build, arguments, item.place, True)
        return None


def _has_a_unit(text: str) -> bool:
    """Whether it reads as a duration with a wrong unit, such as "3 weeks", and not as an expression."""
    amount, _, unit = text.strip().partition(" ")
    return is_duration_text(amount) and unit.strip().isalpha()


def _suits(hint: Hint, raw: Any) -> bool:
    if isinstance(raw, str):
        return hint.is_text or hint.kind in TEXT_KINDS
    if isinstance(raw, list):
        return hint.base in SEQUENCES
    if isinstance(raw, dict):
        return hint.base is dict or is_dataclass(hint.base)
    return hint.base is type(raw) or (hint.base is float and type(raw) is int)
