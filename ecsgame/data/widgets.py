"""Reading a panel's widgets. As with actions, one key names the kind and holds its first field."""

from typing import Any

from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import ImageName, Kind, LiveText
from ecsgame.data.documents import Item, respell
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.features.ui.building import WIDGETS
from ecsgame.features.ui.components import event_for
from ecsgame.formats.markup import parse_markup
from ecsgame.formats.spelling import in_any_case

# These are also fields of other widgets, so they name the kind only where nothing else does.
ALSO_FIELDS = ("icon", "label")


def read_widget(reader: Any, item: Item) -> Any:
    if isinstance(item.raw, str):
        parse_markup(item.raw)
        return reader.read(LiveText, item)
    if not item.is_a(dict, reader.problems):
        return None
    items = respell(item.table(reader.problems), WIDGETS, reader.problems)
    key = next(
        (
            it
            for it in (*(it for it in items if it not in ALSO_FIELDS), *ALSO_FIELDS)
            if it in WIDGETS and it in items
        ),
        None,
    )
    if key is None:
        first = next(iter(items), "")
        raise InvalidValueError(f"no such widget: {first!r}.{suggest(first, WIDGETS)}")
    kind = WIDGETS[key]
    fields = fields_of(kind)
    items = {in_any_case(name, fields): it for name, it in items.items()}
    main = next(name for name, field in fields.items() if field.required)
    if main != key and main in items:
        raise InvalidValueError(f"`{key}` already gives the {main}. Remove `{main}`.")
    items[main] = items.pop(key)
    if "each" in items:
        reader = reader.within(reader.bound or (), {**reader.own, "item": None, "index": 0})
    _check_texts(reader, key, {name: it for name, it in items.items() if isinstance(it.raw, str)})
    return reader.record(kind, items, item.place)


def _check_texts(reader: Any, key: str, texts: dict[str, Item]) -> None:
    for name, item in texts.items():
        with reader.problems.at(item.place):
            if name in ("text", "label", "placeholder"):
                parse_markup(item.raw)
            elif name in ("image", "icon") and item.raw and "{" not in item.raw:
                reader.read(ImageName, item)
    if key == "button" and "label" in texts and "event" not in texts:
        reader.names.defined[Kind.EVENT.value].add(event_for(texts["label"].raw))
