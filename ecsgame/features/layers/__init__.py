"""The draw order."""
