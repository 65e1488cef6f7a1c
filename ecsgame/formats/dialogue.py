"""Dialogue files: plain lines of speech, with choices, conditions and jumps, as flat lists of steps."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.files import MEGABYTE, read_text
from ecsgame.formats.spelling import folded

LARGEST_FILE = 2 * MEGABYTE
DEEPEST = 32
TAB = 4
COMMANDS = ("if", "elif", "else", "set", "emit", "goto", "end", "portrait")
# At most three words and no sentence, so that "He said one thing: run" is narration.
SPEAKER = re.compile(
    r"(?P<name>(?:[^\s:\uff1a,!?\"\[\]]+\s){0,2}[^\s:\uff1a,!?\"\[\]]+)\s*(?::\s+|\uff1a\s*)(?P<text>.+)"
)
ASSIGNMENT = re.compile(r"(?P<name>\w+(?:\.\w+)*)\s*(?P<operator>[-+*/]?)=(?!=)\s*(?P<value>.+)")
CONDITION = re.compile(r"(?<!\S)@if\b", re.IGNORECASE)


def key_of(name: str) -> str:
    """The same for any letter case, kind of space, or way of storing an accent."""
    return " ".join(folded(name).split())


@dataclass
class Step:
    """`name` is a speaker, a variable, an event or a section, and `to` is the index of another step.

    "unless" goes `to` a step if its `expression` is false. An "ask" offers its `choices`, which go `to`
    theirs, and itself goes `to` a step when none can be offered.
    """

    kind: Literal["say", "ask", "choice", "unless", "jump", "set", "emit", "goto", "end"]
    line: int
    name: str = ""
    text: str = ""
    expression: str = ""
    to: int = 0
    choices: list["Step"] = field(default_factory=list)


@dataclass
class Script:
    """Both are by `key_of` a name. A portrait is a "say" whose text is the picture's name."""

    sections: dict[str, list[Step]] = field(default_factory=dict)
    portraits: dict[str, Step] = field(default_factory=dict)

    def steps(self) -> list[Step]:
        return [it for steps in self.sections.values() for step in steps for it in (step, *step.choices)]

    def section(self, name: str) -> str:
        """The key of the section of that name, or of the first if it is empty."""
        key = key_of(name) or next(iter(self.sections))
        if key not in self.sections:
            raise InvalidValueError(f"there is no section {name!r}.{suggest(key, self.sections)}")
        return key


class DialogueError(InvalidValueError):
    def __init__(self, file: str, line: int, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}")
        self.line, self.cause = line, cause


@dataclass
class _Line:
    number: int
    indent: int
    text: str
    under: list["_Line"] = field(default_factory=list)

    @property
    def command(self) -> tuple[str, str]:
        match = re.fullmatch(r"@\s*(\w*)\s*(.*)", self.text)
        return (match[1].lower() or "?", match[2]) if match else ("", "")


def read_dialogue(path: Path) -> Script:
    return _Parser(path.name).parse(read_text(path, LARGEST_FILE))


class _Parser:
    def __init__(self, file: str) -> None:
        self.file, self.script = file, Script()
        self.steps: list[Step] = []

    def parse(self, text: str) -> Script:
        for heading, lines in self._sections(text):
            self.steps, name = [], key_of(heading.text.strip("="))
            self._block(self._nested(lines))
            if name in self.script.sections or (heading.text and not name):
                raise self._error(heading, "give each section a name of its own.")
            if name or self.steps:
                self.script.sections[name] = self.steps
        if not self.script.sections:
            raise DialogueError(self.file, 1, "it has nothing to say.")
        for step in self.script.steps():
            if step.kind == "goto":
                try:
                    step.name = self.script.section(step.name)
                except InvalidValueError as error:
                    raise DialogueError(self.file, step.line, str(error)) from None
        return self.script

    def _sections(self, text: str) -> list[tuple[_Line, list[_Line]]]:
        sections: list[tuple[_Line, list[_Line]]] = [(_Line(1, 0, ""), [])]
        for number, written in enumerate(re.split(r"\r\n?|\n", text), start=1):
            wide = written.expandtabs(TAB)
            line = _Line(number, len(wide) - len(wide.lstrip()), written.strip())
            if line.text.startswith("=="):
                sections.append((line, []))
            elif line.text and not line.text.startswith("#"):
                sections[-1][1].append(line)
        return sections

    def _nested(self, lines: list[_Line]) -> list[_Line]:
        """Only a choice or a condition holds the deeper lines that follow, so a stray space does no harm."""
        top = _Line(0, -1, "")
        opened = [top]
        for line in lines:
            while line.indent <= opened[-1].indent:
                opened.pop()
            parent = opened[-1]
            is_choice = line.text.startswith("*")
            if is_choice and parent.text.startswith("*") and not parent.under:
                raise self._error(line, "line this choice up with the one above, or put a line before it.")
            parent.under.append(line)
            if is_choice or line.command[0] in ("if", "elif", "else"):
                opened.append(line)
            if len(opened) > DEEPEST:
                raise self._error(line, f"nested deeper than the limit of {DEEPEST}.")
        return top.under

    def _block(self, lines: list[_Line]) -> None:
        start = 0
        while start < len(lines):
            line, end = lines[start], start + 1
            if line.text.startswith("*"):
                while end < len(lines) and lines[end].text.startswith("*"):
                    end += 1
                self._choices(lines[start:end])
            elif line.command[0] == "if":
                while end < len(lines) and lines[end].command[0] in ("elif", "else"):
                    if lines[end - 1].command[0] == "else":
                        break
                    end += 1
                self._branches(lines[start:end])
            elif line.command[0]:
                self._command(line, *line.command)
            else:
                self._say(line)
            start = end

    def _say(self, line: _Line) -> None:
        match = None if line.text.startswith("\\") else SPEAKER.fullmatch(line.text)
        if match and match["name"].count("{") == match["name"].count("}"):
            self._add(Step("say", line.number, match["name"], match["text"]))
        else:
            self._add(Step("say", line.number, text=line.text.removeprefix("\\")))

    def _choices(self, lines: list[_Line]) -> None:
        ask, leaving = self._add(Step("ask", lines[0].number)), []
        for line in lines:
            text, *conditions = (it.strip() for it in CONDITION.split(line.text[1:], maxsplit=1))
            if not text or conditions == [""]:
                raise self._error(line, "write a choice as `* Its text`, or `* Its text @if condition`.")
            ask.choices.append(Step("choice", line.number, "", text, "".join(conditions), len(self.steps)))
            self._block(line.under)
            leaving.append(self._add(Step("jump", line.number)))
        for step in (ask, *leaving):
            step.to = len(self.steps)

    def _branches(self, lines: list[_Line]) -> None:
        leaving = []
        for line in lines:
            command, condition = line.command[0], line.command[1].removesuffix(":").strip()
            if (command == "else") == bool(condition):
                raise self._error(line, "@if and @elif take a condition, and @else takes none.")
            if not line.under:
                raise self._error(line, f"indent the lines that belong to this @{command}.")
            test = Step("unless", line.number, expression=condition)
            if condition:
                self._add(test)
            self._block(line.under)
            leaving.append(self._add(Step("jump", line.number)))
            test.to = len(self.steps)
        for step in leaving:
            step.to = len(self.steps)

    def _command(self, line: _Line, command: str, rest: str) -> None:
        name, _, value = (part.strip() for part in rest.partition("="))
        if command == "set" and (match := ASSIGNMENT.fullmatch(rest)):
            name, operator, value = match.groups()
            self._add(
                Step(
                    "set", line.number, name, expression=f"{name} {operator} ({value})" if operator else value
                )
            )
        elif command == "portrait" and name and value:
            self.script.portraits[key_of(name)] = Step("say", line.number, name, value)
        elif command == "emit" and re.fullmatch(r"\w+", rest):
            self._add(Step("emit", line.number, rest))
        elif command == "goto" and rest:
            self._add(Step("goto", line.number, rest))
        elif command == "end" and not rest:
            self._add(Step("end", line.number))
        elif command in ("elif", "else"):
            raise self._error(line, f"@{command} follows no @if. Line it up with one.")
        elif command in COMMANDS:
            forms = {
                "set": " gold = gold - 5",
                "portrait": " Name = face.png",
                "emit": " an_event",
                "goto": " a section",
            }
            raise self._error(line, f"write it as in `@{command}{forms.get(command, '')}`.")
        else:
            raise self._error(line, f"{brief('@' + command)} is not a command.{suggest(command, COMMANDS)}")

    def _add(self, step: Step) -> Step:
        self.steps.append(step)
        return step

    def _error(self, line: _Line, cause: str) -> DialogueError:
        return DialogueError(self.file, line.number, cause)
