"""Parsing expressions, a small subset of Python's, and text with expressions in braces."""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isfinite

from ecsgame.data.closures import Closure, closure_of
from ecsgame.errors import InvalidValueError, brief
from ecsgame.formats.markup import TAG_START

LONGEST_EXPRESSION = 2000
DEEPEST_EXPRESSION = 64

ALLOWED = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Tuple, ast.Call, ast.Load),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or, ast.IfExp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.BitAnd, ast.BitOr, ast.BitXor, ast.Invert),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)

BRACES = re.compile(r"\{\{|\}\}|\{(?P<inside>[^{}]*)\}|[{}]")
# Python's format specification, less what could make a very long result.
FORMAT = re.compile(
    r"(?P<expression>.*):(?P<format>(?:[^'\"]?[<>^])?[+ ]?0?\d{0,2},?(?:\.\d{1,2})?[bdfgxs%]?)"
)
QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
# What other languages write, and what to write instead.
OTHER_SYNTAX = {
    r"&&": "Write `and` for &&.",
    r"\|\|": "Write `or` for ||.",
    r"(?<![\w!])![\w(]": "Write `not` for !.",
    r" \? ": "Write `a if test else b`.",
    r"(?<![=!<>])=(?![=<>])": "Write == to compare. Only the action `set` changes a value.",
}


@dataclass(frozen=True)
class Expression:
    text: str
    tree: ast.expr

    @cached_property
    def closure(self) -> Closure:
        return closure_of(self.tree)


@dataclass(frozen=True)
class Slot:
    """One `{expression:format}` of a template."""

    expression: Expression
    format: str


Template = tuple[str | Slot, ...]


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Expression:
    if len(text) > LONGEST_EXPRESSION:
        raise InvalidValueError(f"an expression is limited to {LONGEST_EXPRESSION} characters.")
    source = text.strip().replace("\n", " ")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is too deeply nested"
        remedies = (it for pattern, it in OTHER_SYNTAX.items() if re.search(pattern, _unquoted(text)))
        remedy = next(remedies, "Text within one needs 'quotes'.")
        raise InvalidValueError(f"{brief(text)} is not a valid expression: {cause}. {remedy}") from None
    _check_node(tree, text, DEEPEST_EXPRESSION)
    if not source.isascii():
        _restore_names(tree, source)
    return Expression(text, tree)


def refuse_unwritable(text: str, names: Iterable[str]) -> None:
    """A rule knows an entity by its tag, and one such as big-rock would be read as a subtraction."""
    for name in names:
        is_odd = not name.isidentifier() and any(map(str.isalpha, name))
        if is_odd and re.search(rf"(?<![\w.]){re.escape(name)}(?!\w)", _unquoted(text)):
            raise InvalidValueError(
                f"{name!r} cannot be a name in an expression. "
                "Give the rule an `as` that names the entity in letters, digits and _."
            )


def _unquoted(text: str) -> str:
    return QUOTED.sub("''", text)


def _restore_names(tree: ast.expr, source: str) -> None:
    """Python rewrites some letters of a name, such as º as o, and the keys of a file stay as they are."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute):
            name = str(ast.get_source_segment(source, node)).rpartition(".")[2].strip()
            setattr(node, "id" if isinstance(node, ast.Name) else "attr", name)


def _check_node(node: ast.AST, text: str, depth: int) -> None:
    if depth == 0:
        raise InvalidValueError(f"an expression is limited to {DEEPEST_EXPRESSION} levels of nesting.")
    match node:
        case ast.Constant(value=float(number)) if not isfinite(number):
            refused = "a number so large"
        case ast.Constant(value=value) if not isinstance(value, int | float | str):
            refused = repr(value)
        case ast.Attribute(attr=name) | ast.Name(id=name) if name.startswith("_"):
            refused = f"the name {name}"
        case ast.Call(func=callee) if not isinstance(callee, ast.Name):
            refused = "calling a method"
        case _:
            refused = "" if isinstance(node, ALLOWED) else f"Python's {type(node).__name__} syntax"
    if refused:
        raise InvalidValueError(f"{brief(text)}: {refused} is not allowed in an expression.")
    for child in ast.iter_child_nodes(node):
        _check_node(child, text, depth - 1)


@lru_cache(maxsize=4096)
def parse_template(text: str) -> Template:
    parts: list[str | Slot] = []
    end = 0
    for match in BRACES.finditer(text):
        parts.append(text[end : match.start()])
        end = match.end()
        if match[0] in ("{{", "}}"):
            parts.append(match[0][0])
        elif match["inside"] is None:
            raise InvalidValueError(f"{brief(text)} has a lone {match[0]}. Double it to show a brace.")
        elif formatted := FORMAT.fullmatch(match["inside"]):
            parts.append(Slot(parse_expression(formatted["expression"]), formatted["format"]))
        elif ":" in _unquoted(match["inside"]) and "?" not in match["inside"]:
            wrong = brief(match["inside"].rpartition(":")[2])
            raise InvalidValueError(f"{brief(text)}: {wrong} is not a format. Write one like 05d, .1f or >8.")
        else:
            parts.append(Slot(parse_expression(match["inside"]), ""))
    return tuple(part for part in [*parts, text[end:]] if part != "")


def escape_braces(text: str) -> str:
    """A template that shows `text` as it is, with or without markup."""
    return TAG_START.sub("{'['}", text.replace("{", "{{").replace("}", "}}"))
