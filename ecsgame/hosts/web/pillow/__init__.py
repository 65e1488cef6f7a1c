"""Stands in for Pillow, which has no wheel for the browser on PyPI. It is packed under the name PIL.

It has only what the engine uses. The loops over pixels are in page/pixels.js.
"""
