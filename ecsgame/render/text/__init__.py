"""From characters to placed glyphs. `render.lines` and `render.typesetting` are the ways in."""
