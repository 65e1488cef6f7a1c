"""The texts in a script or data file that may name files, with * for each part worked out in play."""

import ast
import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import tomli

from ecsgame.errors import EcsGameError
from ecsgame.formats.files import MEGABYTE, read_bytes, read_text
from ecsgame.formats.markup import TOKEN

LARGEST_FILE = 64 * MEGABYTE
LONGEST_NAME = 500
# {expression} in a game file or for str.format, and %d and the like.
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[0-9.]*[ds]")
# In Tiled's files and in bitmap fonts.
XML_LINK = re.compile(r'\b(?:source|template|value|file)\s*=\s*"([^"]*)"', re.IGNORECASE)


def parse_script(file: Path) -> ast.Module:
    """Empty for a file that Python could not run."""
    try:
        return ast.parse(read_bytes(file, LARGEST_FILE))
    except (EcsGameError, SyntaxError, ValueError):
        return ast.Module([], [])


def names_in(file: Path) -> set[str]:
    texts: list[str] = []
    with suppress(EcsGameError, ValueError, RecursionError):  # what cannot be read cannot name a file
        texts += _in_code(parse_script(file)) if file.suffix.lower() == ".py" else _in_data(file)
    texts += [it["value"] or "" for text in texts if "[" in text for it in TOKEN.finditer(text)]  # icons
    names = {text.strip().replace("\\", "/") for text in texts if len(text) <= LONGEST_NAME}
    return names | {PLACEHOLDER.sub("*", name) for name in names}


def _in_code(tree: ast.AST) -> Iterator[str]:
    pieces: set[ast.AST] = set()  # the ".png" of f"cards/{n}.png" says nothing by itself
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp) and node not in pieces:
            yield _pattern(node)
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            pieces.update(ast.iter_child_nodes(node))


def _pattern(node: ast.expr) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.JoinedStr(values=parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"


def _in_data(file: Path) -> Iterator[str]:
    text = read_text(file, LARGEST_FILE).lstrip()
    if file.suffix.lower() == ".toml":
        for value in _in_value(tomli.loads(text)):
            yield value
            # Those inside an expression.
            yield from re.findall(r"'([^']*)'", value) + re.findall(r'"([^"]*)"', value)
    elif text.startswith("<"):
        yield from map(html.unescape, XML_LINK.findall(text))
    elif file.suffix.lower() not in (".txt", ".csv") and text.startswith(("{", "[")):
        yield from _in_value(json.loads(text))
    else:
        yield from re.split(r"[\n\t,;:=\"']", text) + text.split()


def _in_value(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _in_value(item)
    elif isinstance(value, dict):
        # There Tiled notes where the map was last exported to.
        yield from _in_value([item for key, item in value.items() if key != "editorsettings"])
