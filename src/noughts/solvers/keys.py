"""Positions as integers that sort as they do: two bits a cell, cell 0 highest, then the memory.

The memory is either the notes, the first highest, or the place of sent_to among the sendings.
"""

import sys
from functools import cache

import numpy as np

from noughts.compiled import kernel
from noughts.games.game import Game
from noughts.games.groups import Permutation
from noughts.games.rules import MARKS
from noughts.solvers.arrays import Array

_MANY = 50_000


@cache
def _eight_letters() -> Array:
    marks = np.arange(1 << 16)[:, None] >> np.arange(14, -1, -2) & 3
    return np.frombuffer(f"{MARKS}?".encode(), np.uint8)[marks].view(np.uint64).ravel()


@kernel
def _pack(letters: Array, keys: Array) -> None:
    for row in range(len(keys)):
        key = 0
        for cell in range(letters.shape[1]):
            key = key << 2 | (letters[row, cell] >> 6) + (letters[row, cell] >> 4 & 1)
        keys[row] = key


class Keys:
    def __init__(self, game: Game) -> None:
        self.cells, self.memory_bits = game.cells, game.memory_bits
        self.sendings, self.game = np.array(game.sendings, np.int32), game
        self._note_shifts = game.cells.bit_length() * np.arange(game.notes)[::-1]

    def of(self, letters: Array, sent_to: Array | None = None) -> Array:
        """From a row of ASCII bytes for each board."""
        keys = np.zeros(len(letters), np.int64)
        if "numba" in sys.modules and len(letters) > _MANY:
            _pack(letters, keys)
        else:  # loading Numba would cost more than it saves
            for marks in ((letters >> 6) + (letters >> 4 & 1)).T:
                keys <<= 2
                keys |= marks
        if sent_to is None or not self.game.sends:
            return keys << self.memory_bits
        return keys << self.memory_bits | self.sendings.searchsorted(sent_to)

    def letters(self, keys: Array) -> Array:
        words = -(-self.cells // 8)
        boards = keys >> self.memory_bits << 16 * words - 2 * self.cells
        text = np.empty((len(keys), words), np.uint64)
        for word in range(words):
            text[:, word] = _eight_letters().take(boards >> 16 * (words - 1 - word) & 0xFFFF)
        return np.ascontiguousarray(text.view(np.uint8)[:, : self.cells])

    def sent_to(self, keys: Array) -> Array:
        return self.sendings.take(keys & (1 << (len(self.sendings) - 1).bit_length()) - 1)

    def noted(self, keys: Array) -> Array:
        """The cells in each key's notes, padded with -1."""
        return (keys[:, None] >> self._note_shifts & (1 << self.cells.bit_length()) - 1) - 1

    def states(self, keys: Array) -> list[str]:
        rows = self.noted(keys).tolist()
        return [self.game.state_text([cell for cell in row if cell >= 0]) for row in rows]

    def of_noted(self, cells: Array) -> Array:
        """The reverse of `noted`: the bits that notes add to the keys of their boards."""
        return (cells + 1 << self._note_shifts).sum(axis=1)

    def moved(self, keys: Array, symmetry: Permutation) -> Array:
        """Of keys whose memory is notes."""
        boards = self.of(self.letters(keys)[:, np.argsort(symmetry)])
        return boards | self.of_noted(np.array([*symmetry, -1])[self.noted(keys)])

    def marks(self, keys: Array, mark: int | None = None) -> Array:
        """How many marks each board holds, or how many of one kind."""
        boards = keys >> self.memory_bits
        return np.bitwise_count(boards if mark is None else boards & mark * _LOW_BITS)

    def mark_on(self, keys: Array, cells: Array) -> Array:
        return keys >> self.memory_bits + 2 * (self.cells - 1 - cells.astype(np.int64)) & 3

    def without_memory(self, keys: Array) -> Array:
        return keys >> self.memory_bits << self.memory_bits

    def swapped(self, keys: Array) -> Array:
        """X for O, in keys with no memory."""
        boards = keys >> self.memory_bits
        return ((boards & _LOW_BITS) << 1 | boards >> 1 & _LOW_BITS) << self.memory_bits


_LOW_BITS = (4**31 - 1) // 3


class TextKeys(Keys):
    """For a board of any size, in a game with no memory: each key is the board's own bytes."""

    def of(self, letters: Array, sent_to: Array | None = None) -> Array:
        return np.ascontiguousarray(letters).view(f"S{self.cells}").ravel()

    def letters(self, keys: Array) -> Array:
        return np.array(keys, f"S{self.cells}").view(np.uint8).reshape(-1, self.cells)

    def sent_to(self, keys: Array) -> Array:
        return self.sendings.repeat(len(keys))

    def marks(self, keys: Array, mark: int | None = None) -> Array:
        letters = self.letters(keys)
        return (letters != ord(".") if mark is None else letters == ord(MARKS[mark])).sum(axis=1)

    def mark_on(self, keys: Array, cells: Array) -> Array:
        letters = self.letters(keys)[np.arange(len(keys)), cells]
        return np.frombuffer(MARKS.encode(), np.uint8).searchsorted(letters)

    def without_memory(self, keys: Array) -> Array:
        return keys

    def swapped(self, keys: Array) -> Array:
        letters = self.letters(keys)
        return self.of(np.where(letters == ord("."), letters, letters ^ (ord("X") ^ ord("O"))))
