"""The names that a game defines and those that it uses, compared once everything has been read."""

import ast
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ecsgame.core.annotations import interpret
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.paths import spell_path
from ecsgame.core.prefabs import let_of
from ecsgame.core.registry import Registry
from ecsgame.data.closures import BUILT_IN_NAMES, SHAPE_MEMBERS
from ecsgame.data.problems import Place, Problems
from ecsgame.data.syntax import Expression, refuse_unwritable
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.formats.spelling import in_any_case

# What follows the dot in `ball.lives`.
MEMBER = "entity variable or component"
VARIABLE = "variable"


@dataclass(frozen=True)
class Use:
    kind: str
    name: str
    place: Place


class Names:
    """Sets of names by kind: "prefab", "tag", "input", "scene", "event" and the two above."""

    def __init__(self, registry: Registry, words: set[str], problems: Problems) -> None:
        self.registry = registry
        #: Every string and keyword in the game's script.
        self.words = words
        self.problems = problems
        self.warnings = Problems()
        self.defined: defaultdict[str, set[str]] = defaultdict(set)
        self.uses: list[Use] = []
        #: The kinds of which some name is only worked out during play.
        self.computed: set[str] = set()
        #: Whether a component may bring any prefab, tag or variable, and the fields that do so if set.
        self.open_ended = False
        self.open_ended_if_set: set[str] = set()
        #: The tags of entities that the files do not describe, such as those of a map.
        self.given_tags: set[str] = set(registry.prefabs)
        #: By the name of a component, the tags of the entities that another component gives it to.
        self.given: defaultdict[str, set[str]] = defaultdict(set)
        #: The components that rules add, and the fields that rules, spawns and maps set.
        self.changed: set[str] = set()
        #: The game's own events.
        self.emitted: set[str] = set()
        #: Where each file is first named.
        self.files: dict[str, Place] = {}
        #: Each prefab's `let`, as written.
        self.lets: dict[str, dict[str, Any]] = {name: let_of(it) for name, it in registry.prefabs.items()}
        self.defined[Kind.PREFAB.value].update(registry.prefabs)
        self.defined[Kind.TAG.value].update(registry.prefabs)
        self.defined[MEMBER].update(*self.lets.values())
        self.defined[MEMBER] |= {"x", "y", *SHAPE_MEMBERS, *registry.components}
        # A script can make up tags, events and entity variables, so any word in it may be one.
        for kind in (Kind.TAG.value, Kind.EVENT.value, MEMBER):
            self.defined[kind] |= words

    def use(self, kind: str, name: str, place: Place) -> None:
        self.uses.append(Use(kind, name, place))

    def used(self, kind: str) -> set[str]:
        return {use.name for use in self.uses if use.kind == kind}

    def spell_path(self, path: str) -> str:
        return spell_path(path, self.registry.components.values())

    def check_uses(self) -> None:
        unknown = (Kind.TAG.value, MEMBER) if self.open_ended else ()
        for use in self.uses:
            if use.name not in self.defined[use.kind] and use.kind not in unknown:
                hint = suggest(use.name, self.defined[use.kind])
                self.problems.add(use.place, f"no such {use.kind}: {use.name!r}.{hint}")

    def check_expression(
        self, expression: Expression, place: Place, bound: Collection[str], steady: bool = False
    ) -> None:
        """`steady` expressions are worked out while drawing, so they may not be random."""
        refuse_unwritable(expression.text, bound)
        nodes = list(ast.walk(expression.tree))
        callees = {node.func for node in nodes if isinstance(node, ast.Call)}
        owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            with self.problems.at(place):
                if isinstance(node, ast.Call):
                    self._check_call(node, place, steady)
                elif isinstance(node, ast.Attribute):
                    self._check_attribute(node, place, node in owners)
                elif isinstance(node, ast.Name) and node not in callees:
                    self._check_name(node.id, expression, bound)

    def _check_name(self, name: str, expression: Expression, bound: Collection[str]) -> None:
        if name in bound or name in self.defined[VARIABLE] or name in BUILT_IN_NAMES:
            return
        hint = suggest(name, [*bound, *self.defined[VARIABLE], *BUILT_IN_NAMES])
        if name in self.defined[Kind.TAG.value] - self.words:
            hint = f" For an entity that the rule does not name, write first('{name}')."
        elif expression.text.strip() == name and "Did you mean" not in hint:
            hint = f" Declare it in [vars], or write \"'{name}'\" for the text."
        raise InvalidValueError(f"no such variable: {name!r}.{hint}")

    def _check_call(self, call: ast.Call, place: Place, steady: bool) -> None:
        name, functions = ast.unparse(call.func), self.registry.functions
        if name not in functions:
            raise InvalidValueError(f"no such function: {name!r}.{suggest(name, functions)}")
        function = functions[name]
        if steady and function.random:
            raise InvalidValueError(f"{name}() cannot be used in text that is shown. Put it in `let` first.")
        if name == "tick_time" and not steady:
            raise InvalidValueError("tick_time() differs from run to run, so only a Text can show it.")
        try:
            arguments = function.signature.bind(*call.args).arguments
        except TypeError as error:
            raise InvalidValueError(f"{name}({', '.join(function.signature.parameters)}): {error}.") from None
        for parameter, argument in arguments.items():
            holds = interpret(function.signature.parameters[parameter].annotation).holds
            for kind in (Kind.TAG, Kind.INPUT):
                if isinstance(argument, ast.Constant) and holds(kind):
                    self.use(kind.value, str(argument.value), place)

    def _check_attribute(self, node: ast.Attribute, place: Place, is_owner: bool) -> None:
        components = self.registry.components
        match node.value:
            case ast.Attribute(attr=owner) if kind := components.get(in_any_case(owner, components)):
                fields = fields_of(kind)
                if in_any_case(node.attr, fields) in fields:
                    return
                if owner in components:
                    raise InvalidValueError(
                        f"{owner} has no field {node.attr!r}.{suggest(node.attr, fields)}"
                    )
                # In another letter case, the owner may be a variable that holds a table or an entity.
                self.use(MEMBER, node.attr, place)
            case ast.Name(id="event"):
                pass
            case _ if is_owner and in_any_case(node.attr, components) in components:
                pass
            case _:
                self.use(MEMBER, node.attr, place)
