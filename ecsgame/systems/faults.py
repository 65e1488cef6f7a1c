"""Naming the entity whose data a system could not use."""

from ecsgame.errors import InvalidValueError

# What a wrong value in a field makes arithmetic raise.
BAD_DATA = (TypeError, ValueError, AttributeError, ArithmeticError)


def fault(entity: int, what: str, cause: object) -> InvalidValueError:
    return InvalidValueError(f"entity {entity}: {what}: {str(cause).rstrip('.')}.")
