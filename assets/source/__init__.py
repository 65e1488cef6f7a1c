"""The drawings and scores that `make.py` turns into the bundled files."""
