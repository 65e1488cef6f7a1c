"""Runs ecsgame beside other engines on the same scenes: `python -m benchmarks`."""
