"""The boards that any symmetry of the rules joins, whether or not the game lists it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from noughts.games.game import Game, Trait
from noughts.games.groups import Permutation, on_both_levels
from noughts.games.rules import Line
from noughts.solvers.arrays import Array, distinct
from noughts.solvers.automorphisms import generators
from noughts.solvers.keys import Keys
from noughts.tablebase.lookup import Lookup

Motion = Callable[[Array], Array]


class Orbits:
    """The group can be far too large to list, so boards are joined by its generators alone."""

    def __init__(self, lookup: Lookup) -> None:
        game, self._keys = lookup.game, lookup.keys
        found = _without_repeats(_generators(game))
        motions = [partial(_moved, self._keys, motion) for motion in found]
        swaps = [partial(_swapped, self._keys, cells) for cells in _swappable(game)]
        self._by_marks: dict[int, tuple[Array, Array]] = {}
        if swaps or not set(found) <= set(game.symmetries):
            parts = [self._keys.without_memory(keys) for keys, _, _ in lookup.in_play([])]
            boards = np.concatenate(parts)
            marks = self._keys.marks(boards)
            for count in np.unique(marks).tolist():
                own = distinct(boards[marks == count])[0]
                self._by_marks[count] = own, _greatest_places(own, [*motions, *swaps])

    def greatest(self, canonical: Array) -> Array:
        """Return the greatest board in the orbit of each of these canonical positions."""
        boards = self._keys.without_memory(canonical)
        marks = self._keys.marks(boards)
        for count, (own, places) in self._by_marks.items():
            boards[marks == count] = own[places[own.searchsorted(boards[marks == count])]]
        return boards


def _generators(game: Game) -> list[Permutation]:
    """A symmetry keeps the lines, and whatever else decides which moves are legal."""
    if Trait.SENT_TO_FIELDS in game.traits:
        return list(map(on_both_levels, generators(game.axes["field"], [game.lines])))
    kinds = [[tuple(line["cells"]) for line in game.line_facts()]]
    if Trait.SEPARATE_BOARDS in game.traits:
        kinds.append(_runs(game.cells, game.axes["square"]))
    if game.lanes:  # Columns may change places, but each row must stay at its height.
        kinds.append([tuple(range(top, game.cells, game.lanes)) for top in range(game.lanes)])
        kinds += [[row] for row in _runs(game.cells, game.lanes)]
    return list(generators(game.cells, kinds))


def _swappable(game: Game) -> list[set[int]]:
    """Return each set of cells on which X and O can change places."""
    if game.notes:  # Once marks vanish, either player can face the same choice.
        return [set(range(game.cells))]
    if game.one_colour or game.marks_name_players:
        return []
    parts = [{cell} for cell in range(game.cells)]  # In wild, only a line ties two marks together.
    for line in game.lines:
        joined = set[int]().union(*(part for part in parts if part.intersection(line)))
        parts = [joined, *(part for part in parts if part.isdisjoint(line))]
    return parts


def _runs(cells: int, length: int) -> list[Line]:
    return [tuple(range(at, at + length)) for at in range(0, cells, length)]


def _without_repeats(found: list[Permutation]) -> list[Permutation]:
    """Drop each generator whose first moved cell the later ones already take to the same place."""
    kept: list[Permutation] = []
    for motion in reversed(found):
        reached = [next(cell for cell, image in enumerate(motion) if cell != image)]
        for cell in reached:
            reached += {other[cell] for other in kept}.difference(reached)
        if motion[reached[0]] not in reached:
            kept.append(motion)
    return kept


def _moved(keys: Keys, motion: Permutation, boards: Array) -> Array:
    return keys.of(keys.letters(boards)[:, motion])


def _swapped(keys: Keys, cells: set[int], boards: Array) -> Array:
    mask = sum(3 << 2 * (keys.cells - 1 - cell) for cell in cells) << keys.memory_bits
    return keys.swapped(boards) & mask | boards & ~mask


def _greatest_places(boards: Array, motions: list[Motion]) -> Array:
    """Return the place of the greatest board in each board's orbit. The boards must be sorted."""
    greatest, steps = np.arange(len(boards), dtype=np.int32), []
    for motion in motions:
        images = motion(boards)
        places = np.minimum(boards.searchsorted(images), len(boards) - 1).astype(np.int32)
        steps.append(np.where(boards[places] == images, places, greatest))
    while True:
        before = greatest
        for step in steps:
            greatest = np.maximum(greatest, greatest[step])
        if np.array_equal(greatest := greatest[greatest], before):
            return greatest
