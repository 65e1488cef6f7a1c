"""The errors that a user can cause. Each message gives a place, a culprit and a remedy."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from unicodedata import normalize

# More choices than this are too many to read in one message.
MOST_CHOICES_SHOWN = 12


class EcsGameError(Exception):
    """A mistake in a game or in the use of ecsgame."""


class InvalidValueError(EcsGameError, ValueError):
    """A value of the right type that makes no sense."""


class NotFoundError(EcsGameError, KeyError):
    """No such entity, component, prefab, variable or file."""

    def __str__(self) -> str:
        # KeyError would put the whole message in quotes.
        return Exception.__str__(self)


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest valid name or else lists a few."""
    by_lower_case = {choice.lower(): choice for choice in sorted(choices)}
    # An East Asian keyboard types full-width letters, which look like the right ones.
    nearest = get_close_matches(normalize("NFKC", wrong.strip()[:100]).lower(), by_lower_case, n=1)
    if nearest:
        return f" Did you mean {by_lower_case[nearest[0]]}?"
    if 0 < len(by_lower_case) <= MOST_CHOICES_SHOWN:
        return f" Choose from {', '.join(by_lower_case.values())}."
    return ""


def require_choice(what: str, value: object, choices: Collection[str]) -> None:
    """Refuses a word that is not among `choices`."""
    if value not in choices:
        raise InvalidValueError(f"{what} cannot be {value!r}.{suggest(str(value), choices)}")


def brief(value: object) -> str:
    """A value as a message shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number so large"
    text = "a table" if isinstance(value, dict) else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
