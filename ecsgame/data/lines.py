"""The line that each key of a TOML document is on, which the parser does not tell."""

import re
from collections import Counter

import tomli

KeyPath = tuple[str | int, ...]

TOKEN = re.compile(
    r"""
      (?P<skip> [ \t\r]+ | \#[^\n]* )
    | \"\"\"(?:\\.|[^\\])*?\"{3,5} | '''.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | [^\s"'\#\[\]{}=,.]+
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


def lines_of_keys(text: str) -> dict[KeyPath, int]:
    """`text` must be valid TOML."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for match in TOKEN.finditer(text):
            if not match["skip"]:
                self.tokens.append((match[0], line))
                line += match[0].count("\n")
        self.tokens.append(("", line))
        self.tokens.reverse()
        self.lines: dict[KeyPath, int] = {}
        self.array_lengths: Counter[KeyPath] = Counter()

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._skip("\n"):
            if self._take("["):
                table = self._header()
            else:
                self._value(self._key(table))
        return self.lines

    def _header(self) -> KeyPath:
        is_array = self._take("[")
        path = self._key(())
        if is_array:
            self.array_lengths[path] += 1
            path += (self.array_lengths[path] - 1,)
            self.lines[path] = self.tokens[-1][1]
        self._skip("]")
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            name, line = self.tokens.pop()
            path += (tomli.loads(f"name = {name}")["name"] if name[0] in "\"'" else name,)
            self.lines.setdefault(path, line)
            if not self._take("."):
                self._take("=")
                return path
            if path in self.array_lengths:
                path += (self.array_lengths[path] - 1,)

    def _value(self, path: KeyPath) -> None:
        if self._take("{"):
            while self._skip("\n", ",") != "}":
                self._value(self._key(path))
            self.tokens.pop()
        elif self._take("["):
            index = 0
            while self._skip("\n", ",") != "]":
                self.lines[(*path, index)] = self.tokens[-1][1]
                self._value((*path, index))
                index += 1
            self.tokens.pop()
        else:
            while self.tokens[-1][0] not in ("", "\n", ",", "]", "}"):
                self.tokens.pop()

    def _take(self, token: str) -> bool:
        return self.tokens[-1][0] == token and bool(self.tokens.pop())

    def _skip(self, *tokens: str) -> str:
        """Passes over any of `tokens`, and returns the one that comes next."""
        while self.tokens[-1][0] in tokens:
            self.tokens.pop()
        return self.tokens[-1][0]
