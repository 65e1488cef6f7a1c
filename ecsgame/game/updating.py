"""Bringing a save slot up to date with a game that has been edited since."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.packing import unpack
from ecsgame.core.snapshots import WorldSnapshot
from ecsgame.data.definition import Definition
from ecsgame.data.rule_system import RuleSystem
from ecsgame.data.waiting import WaitingRuleSystem
from ecsgame.errors import EcsGameError
from ecsgame.formats.images import IMAGE_SUFFIXES
from ecsgame.game.live.matching import match_tables, written_at


def basis_of(definition: Definition, name: str, saved: WorldSnapshot) -> dict[str, Any]:
    """What a scene's state was made from, as far as an edit could leave it out of step."""
    builders = [kind for kind, spec in definition.registry.specs.items() if spec.builds]
    fields = [
        (kind, it.name) for kind in builders for it in fields_of(kind).values() if it.hint.holds(Kind.FILE)
    ]
    entities = unpack(saved.entities, None).values()
    files = {getattr(parts[kind], field) for parts in entities for kind, field in fields if kind in parts}
    return {
        "rules": _rules(definition, name),
        "maps": {file: _checksum(definition, file) for file in sorted(filter(None, files))},
    }


def edited_map(definition: Definition, basis: dict[str, Any]) -> str | None:
    return next((file for file, old in basis["maps"].items() if _checksum(definition, file) != old), None)


def with_rules_renumbered(
    definition: Definition, name: str, saved: WorldSnapshot, basis: dict[str, Any]
) -> WorldSnapshot:
    """A rule that has run `once`, or is waiting, is known by its index."""
    before, after = basis["rules"], _rules(definition, name)
    moved = {old: new for new, old in match_tables(before, after).items()}
    same_steps = {old: new for old, new in moved.items() if _steps(before[old]) == _steps(after[new])}
    systems = dict(saved.systems)
    for kind, indexes in ((RuleSystem, moved), (WaitingRuleSystem, same_steps)):
        rows = systems.get(kind.__name__) or ()
        systems[kind.__name__] = [(indexes[index], *rest) for index, *rest in rows if index in indexes]
    return replace(saved, systems=systems)


def _rules(definition: Definition, name: str) -> list[Any]:
    return [written_at(rule.place) for rule in definition.scenes[name].rules]


def _steps(rule: dict[str, Any]) -> int:
    return len(rule["do"]) if isinstance(rule["do"], list) else 1


def _checksum(definition: Definition, file: str) -> int | None:
    """Of a map and its tilesets, whatever their line endings. None if it is gone."""
    from ecsgame.formats.tiled.maps import read_map

    try:
        paths: list[Path] = [definition.assets.find(file), *definition.assets.load(file, read_map).files]
    except EcsGameError:
        return None
    texts = {
        path.read_bytes().replace(b"\r", b"") for path in paths if path.suffix.lower() not in IMAGE_SUFFIXES
    }
    return crc32(b"".join(sorted(texts)))
