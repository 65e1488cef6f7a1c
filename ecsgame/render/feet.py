"""Sorting quads by where they stand, with a radix sort. Those that stand level keep their order."""

from array import array
from typing import Any

import cython

if not cython.compiled:
    from ecsgame.render.quads import INSTANCE_WORDS, Quads

    # Of each of a key's three digits.
    BITS = 11
    BUCKETS = 2048


class FootSort:
    """Each of `pairs` is a key in its upper 32 bits, and the number of a quad."""

    feet: Any
    bits: Any
    words: Any
    pairs: Any
    spare: Any
    counts: Any

    def __init__(self) -> None:
        self.capacity = 0

    def sort(self, quads: Quads, start: cython.Py_ssize_t) -> cython.int:
        """Sorts the instances from `start` on."""
        index: cython.Py_ssize_t
        word: cython.Py_ssize_t
        digit: cython.int
        count: cython.Py_ssize_t = quads.count - start
        if count < 2:
            return 0
        every_bit: cython.ulonglong = 0xFFFFFFFF
        sign: cython.ulonglong = 0x80000000
        self._reserve(count)
        self.feet[:count] = quads.feet[start : start + count]
        for index in range(count):
            # With its sign flipped, and all its bits if it is negative, a float sorts as a whole number.
            key: cython.ulonglong = self.bits[index]
            key ^= every_bit if key >> 31 else sign
            self.pairs[index] = key << 32 | cython.cast(cython.ulonglong, index)
            self.counts[key & (BUCKETS - 1)] += 1
            self.counts[BUCKETS + (key >> BITS & (BUCKETS - 1))] += 1
            self.counts[2 * BUCKETS + (key >> 2 * BITS)] += 1
        for digit in range(3):
            self._sort_digit(count, digit)
        first: cython.Py_ssize_t = start * INSTANCE_WORDS
        words, fills = self.words, quads.fills
        words[: count * INSTANCE_WORDS] = fills[first : first + count * INSTANCE_WORDS]
        for index in range(count):
            source: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, self.pairs[index] & every_bit)
            for word in range(INSTANCE_WORDS):
                fills[first + index * INSTANCE_WORDS + word] = words[source * INSTANCE_WORDS + word]
        return 0

    def _reserve(self, count: cython.Py_ssize_t) -> cython.int:
        self.counts = array("i", [0]) * (3 * BUCKETS)
        if count > self.capacity:
            self.capacity = count + count // 4
            feet = array("f", [0.0]) * self.capacity
            self.feet = feet
            self.bits = memoryview(feet).cast("B").cast("I")
            self.words = memoryview(array("I", [0]) * (self.capacity * INSTANCE_WORDS))
            self.pairs = array("Q", [0]) * self.capacity
            self.spare = array("Q", [0]) * self.capacity
        return 0

    def _sort_digit(self, count: cython.Py_ssize_t, digit: cython.int) -> cython.int:
        index: cython.Py_ssize_t
        pairs, spare, counts = self.pairs, self.spare, self.counts
        first: cython.Py_ssize_t = digit * BUCKETS
        shift: cython.int = 32 + digit * BITS
        total: cython.int = 0
        for index in range(first, first + BUCKETS):
            size: cython.int = counts[index]
            counts[index] = total
            total += size
        for index in range(count):
            bucket: cython.Py_ssize_t = first + cython.cast(
                cython.Py_ssize_t, pairs[index] >> shift & (BUCKETS - 1)
            )
            spare[counts[bucket]] = pairs[index]
            counts[bucket] += 1
        self.pairs, self.spare = spare, pairs
        return 0
