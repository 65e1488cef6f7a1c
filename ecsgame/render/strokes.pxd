from libc.math cimport sqrt

from ecsgame.render.batch cimport Batch
from ecsgame.render.quads cimport EXTRA, STROKES


cpdef stroke(Batch batch, double[::1] points, double[::1] widths, unsigned int[::1] colors, bint closed=*)
