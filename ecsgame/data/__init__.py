"""Game files: their format, their checks, and the expressions and rules in them."""
