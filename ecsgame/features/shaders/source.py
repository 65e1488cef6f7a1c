"""Reading a shader's file: its uniforms and pragmas, and the GLSL that the driver is given."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from ecsgame.errors import InvalidValueError, suggest
from ecsgame.formats.files import MEGABYTE, read_text
from ecsgame.render.commands import OWN_PREFIX, own_lines, sources

# How many numbers each type of uniform holds.
TYPES = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "sampler2D": 0}
PRAGMAS = ("margin", "blur")
# Every driver has 16 texture units, and the engine uses some.
MOST_IMAGES = 8

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_UNIFORM = re.compile(r"\buniform\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([^;]{0,1000});")
_DECLARATOR = re.compile(r"\s*([A-Za-z_]\w*)\s*(?:=\s*(?:(vec[234])\s*\(([^()]*)\)|([^,()]+)))?\s*(?:,|\Z)")
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(version|pragma)\b[ \t]*(\w*)[ \t]*(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Declared:
    """A uniform. `key` is its name in the GLSL that is compiled, and `default` is empty for an image."""

    type: str
    key: str
    default: tuple[float, ...]


@dataclass(frozen=True)
class Source:
    """`glsl` is for an Effect. A pragma is a number of pixels, or the name of a uniform that holds one."""

    path: Path
    glsl: str
    uniforms: dict[str, Declared]
    pragmas: dict[str, float | str]
    #: For the picture that is blurred, if the file prepares it.
    before_blur: str | None

    @property
    def name(self) -> str:
        return self.path.name


def read_source(path: Path) -> Source:
    text = re.sub(r"\r\n?", "\n", read_text(path, MEGABYTE))
    # Some drivers refuse letters beyond ASCII even in comments. Each line keeps its number.
    text = _COMMENT.sub(_blanked, text).replace("\xa0", " ")
    if stray := re.search(r"[^ -~\t\n\v\f]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InvalidValueError(f"{path}:{line}: {stray[0]!r} may stand only in a comment. GLSL is ASCII.")
    uniforms: dict[str, Declared] = {}
    pragmas: dict[str, float | str] = {}

    def noting(read: Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
        def replace(match: re.Match[str]) -> str:
            try:
                return read(match) + "\n" * match[0].count("\n")
            except InvalidValueError as error:
                line = match.string.count("\n", 0, match.start()) + 1
                raise InvalidValueError(f"{path}:{line}: {error}") from None

        return replace

    text = _UNIFORM.sub(noting(lambda match: _declare(match[1], match[2], uniforms)), text)
    text = _DIRECTIVE.sub(noting(lambda match: _direct(match, uniforms, pragmas)), text)
    if not _defines(text, "effect"):
        raise InvalidValueError(f"{path}:1: a shader must define vec4 effect(vec4 color).")
    if "blur" not in pragmas and re.search(r"\bblurred\s*\(", text) and not _defines(text, "blurred"):
        raise InvalidValueError(f"{path}:1: blurred() needs a line such as `#pragma blur 8`, in pixels.")
    before_blur = _wrapped(text, "before_blur", pragmas) if _defines(text, "before_blur") else None
    return Source(path, _wrapped(text, "effect", pragmas), uniforms, pragmas, before_blur)


def _blanked(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def _defines(text: str, function: str) -> bool:
    return re.search(rf"\bvec4\s+{function}\s*\(", text) is not None


def _declare(kind: str, names: str, uniforms: dict[str, Declared]) -> str:
    """Notes the uniforms of one declaration, and gives it without their defaults, which WebGL refuses."""
    if kind not in TYPES:
        raise InvalidValueError(f"a uniform is one of {', '.join(TYPES)}, not {kind}.")
    declared, at = [], 0
    while at < len(names):
        if not (match := _DECLARATOR.match(names, at)):
            raise InvalidValueError("write a uniform as `uniform float amount = 0.5;`, with plain numbers.")
        name, at = match[1], match.end()
        if (kind == "sampler2D") != name.lower().endswith("image"):
            raise InvalidValueError(f"{name}: the name of a sampler2D, and of nothing else, ends in `image`.")
        if name.lower().endswith("color") and TYPES[kind] < 3:
            raise InvalidValueError(f"{name}: a uniform whose name ends in `color` is a vec3 or a vec4.")
        if name.lower() in ("file", "uniforms", "camera"):
            raise InvalidValueError(f"{name} is a field of the component. Rename this uniform.")
        key = OWN_PREFIX + name if name in _engine_names() else name
        uniforms[name] = Declared(kind, key, _default(name, kind, match[3] or match[4]))
        declared.append(name)
    if sum(it.type == "sampler2D" for it in uniforms.values()) > MOST_IMAGES:
        raise InvalidValueError(f"a shader has at most {MOST_IMAGES} images.")
    return f"uniform {kind} {', '.join(declared)};"


def _default(name: str, kind: str, written: str | None) -> tuple[float, ...]:
    try:
        numbers = (
            tuple(float(part.strip().rstrip("fF")) for part in written.split(",")) if written else (0.0,)
        )
    except ValueError:
        numbers = ()
    if len(numbers) not in (1, TYPES[kind]) or (written and not TYPES[kind]):
        raise InvalidValueError(f"the default of {name} must be a {kind} of plain numbers.")
    return numbers * TYPES[kind] if len(numbers) == 1 else numbers


def _direct(match: re.Match[str], uniforms: dict[str, Declared], pragmas: dict[str, float | str]) -> str:
    directive, name, value = match[1], match[2], match[3].strip()
    if directive == "version":
        return ""  # each host supplies its own
    if name not in PRAGMAS:
        return match[0]
    floats = [known for known, it in uniforms.items() if it.type == "float"]
    if value not in floats and not re.fullmatch(r"\d+\.?\d*|\.\d+", value):
        hint = suggest(value, floats)
        raise InvalidValueError(f"#pragma {name} takes pixels or a float uniform, not {value!r}.{hint}")
    pragmas[name] = value if value in floats else float(value)
    return ""


def _wrapped(text: str, entry: str, pragmas: dict[str, float | str]) -> str:
    renames = "".join(f"#define {name} {OWN_PREFIX}{name}\n" for name in _engine_names())
    entry = OWN_PREFIX + entry if entry in _engine_names() else entry
    blur = "#define BLURRED\n" * ("blur" in pragmas)
    return f"#define ECS_ENTRY {entry}\n{blur}{glsl('prelude')}{renames}{own_lines(text)}"


@cache
def _engine_names() -> tuple[str, ...]:
    """What the engine's shaders declare. A game's own use of such a name is renamed."""
    text = _COMMENT.sub("", "".join(sources(0)))
    names = re.findall(
        r"^(?:layout\S* = \d\) )?(?:flat |in |out |uniform )*\w+ (\w+)[(;]", text, re.MULTILINE
    )
    return tuple(sorted({*names, *re.findall(r"(?:float|,) ([A-Z_]+) =", text)} - {"main"}))


@cache
def glsl(name: str) -> str:
    return files("ecsgame.features.shaders").joinpath(f"{name}.glsl").read_text(encoding="utf-8")
