"""Connect Four's rule: a mark falls to the lowest empty cell of its column. Row 0 is the top."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb, factorial
from typing import NamedTuple

from noughts.errors import NoughtsError
from noughts.games.game import FREE, Game, Position, Trait
from noughts.games.groups import Permutation
from noughts.games.placement import MARKS_UNTIL_FULL, Placing, placing
from noughts.games.reach import count_fault, finishing_cells, leads_back, line_fault
from noughts.games.rules import BOARD, EMPTY, State


class Falling(NamedTuple):
    marks: Placing
    cols: int

    def settle(self, state: State) -> None:
        self.marks.settle(state)

    def legal(self, state: State, moves: State) -> int:
        found, bottom_row = 0, self.marks.cells - self.cols
        for cell in range(self.marks.cells):
            rests = cell >= bottom_row or state[BOARD + cell + self.cols] != EMPTY
            moves[found] = cell
            found += rests & (state[BOARD + cell] == EMPTY)
        return found

    def play(self, state: State, move: int) -> None:
        self.marks.play(state, move)


@dataclass(frozen=True)
class GravityGame(Game):
    family = "gravity"
    restriction = "above an empty cell"

    def __post_init__(self) -> None:
        if self.grid is None or self.grid.layers > 1:
            raise NoughtsError(f"{self.name!r} has layers. Gravity is for flat boards.")

    @cached_property
    def rules(self) -> Falling:
        assert self.grid
        return Falling(placing(self), self.grid.cols)

    @property
    def traits(self) -> set[Trait]:
        return MARKS_UNTIL_FULL

    @cached_property
    def most_positions(self) -> int:
        """The ways to share out a ply's marks among the columns, times the ways to colour them."""
        rows, shapes = self.cells // self.lanes, [1] + [0] * self.cells
        for _ in range(self.lanes):
            shapes = [sum(shapes[max(0, ply - rows) : ply + 1]) for ply in range(self.cells + 1)]
        return sum(ways * comb(ply, self.marks(ply)[0]) for ply, ways in enumerate(shapes))

    @property
    def most_sequences(self) -> int:
        return factorial(self.cells) // factorial(self.cells // self.lanes) ** self.lanes

    @cached_property
    def named_symmetries(self) -> dict[Permutation, str]:
        mirror = tuple(
            cell + self.lanes - 1 - 2 * column for cell, column in enumerate(self.columns)
        )
        identity = {tuple(range(self.cells)): "identity"}
        return identity if mirror in identity else identity | {mirror: "mirror left-right"}

    @cached_property
    def columns(self) -> list[int]:
        return [cell % self.rules.cols for cell in range(self.cells)]

    @property
    def in_words(self) -> str:
        return (
            f"{self._players} take turns to drop a mark down a column of {self._board}, where it"
            f" falls to the lowest empty cell. {self._aim} {self._lines_in_words}"
        )

    def fault(self, board: str) -> str | None:
        for cell, (mark, below) in enumerate(zip(board, board[self.lanes :], strict=False)):
            if mark != "." == below:
                return f"the mark in cell {cell} is {self.restriction}"
        last = self.mark(Position(board).ply - 1)
        return count_fault(self, board) or line_fault(self.rules.marks.lines, board, last)

    def sendings_of(self, board: str) -> dict[int, bool]:
        in_play = [
            before
            for before in (self._taken_back(board) if board.strip(".") else [board])
            if not finishing_cells(self.rules.marks.lines, before)
        ]
        found = leads_back(in_play, self._taken_back, lambda before: not before.strip("."))
        return {} if found is False else {FREE: bool(found)}

    def _taken_back(self, board: str) -> Iterator[str]:
        """The highest marks come last, and so are tried first."""
        last, width = self.mark(Position(board).ply - 1), self.lanes
        for cell in reversed(range(self.cells)):
            if board[cell] == last and (cell < width or board[cell - width] == "."):
                yield f"{board[:cell]}.{board[cell + 1 :]}"
