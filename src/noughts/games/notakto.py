"""Notakto on several boards. One with a line is dead, and whoever kills the last one loses.

A cell is board * size + square. `grid` and `lines` are those of one board.
"""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import factorial, prod
from typing import NamedTuple

from noughts.games import drawing
from noughts.games.game import Facts, Game, Position, Trait
from noughts.games.grid import Grid
from noughts.games.groups import Permutation, generate, numbered
from noughts.games.placement import PlacementGame, Placing, placing
from noughts.games.rules import BOARD, CROSS, EMPTY, State

MOST_BOARDS = 100
_MOST_SYMMETRIES = 1_000


class Killing(NamedTuple):
    """After the cells come the mark of each board's line, and how many boards have none."""

    marks: Placing
    size: int
    boards: int

    def settle(self, state: State) -> None:
        self.marks.count_marks(state)
        dead, alive = BOARD + self.marks.cells, 0
        for board in range(self.boards):
            state[dead + board] = self.marks.lines.made(state, BOARD + board * self.size)
            alive += state[dead + board] == EMPTY
        state[dead + self.boards] = alive
        self.marks.judge(state, EMPTY if alive else CROSS, True)

    def legal(self, state: State, moves: State) -> int:
        found = 0
        for board in range(self.boards):
            if state[BOARD + self.marks.cells + board] == EMPTY:
                for cell in range(board * self.size, (board + 1) * self.size):
                    moves[found] = cell
                    found += state[BOARD + cell] == EMPTY
        return found

    def play(self, state: State, move: int) -> None:
        board, square, dead = move // self.size, move % self.size, BOARD + self.marks.cells
        self.marks.put_mark(state, move)
        state[dead + board] = self.marks.lines.made_through(state, BOARD + move - square, square)
        state[dead + self.boards] -= state[dead + board] != EMPTY
        self.marks.judge(state, EMPTY if state[dead + self.boards] else CROSS, True)


@dataclasses.dataclass(frozen=True)
class NotaktoGame(Game):
    grid: Grid = dataclasses.field(kw_only=True)

    family = "boards"
    restriction = "on a dead board"
    legend = "A board with a line is dead, and only the line on the last board loses."

    @cached_property
    def one_board(self) -> Game:
        return PlacementGame(self.name, self.grid.cells, "notakto", self.grid)

    @property
    def boards(self) -> int:
        return self.cells // self.grid.cells

    def split(self, cells: Sequence[str]) -> list[str]:
        size = self.grid.cells
        return ["".join(cells[at : at + size]) for at in range(0, self.cells, size)]

    @cached_property
    def rules(self) -> Killing:
        return Killing(placing(self), self.grid.cells, self.boards)

    @property
    def traits(self) -> set[Trait]:
        return {Trait.NO_REPEATS, Trait.ONE_MARK_A_PLY, Trait.SEPARATE_BOARDS}

    @property
    def state_size(self) -> int:
        return BOARD + self.cells + self.boards + 1

    @property
    def most_positions(self) -> int:
        return 1 << self.cells

    @property
    def most_sequences(self) -> int:
        return factorial(self.cells)

    @property
    def can_be_listed(self) -> bool:
        return super().can_be_listed and self._order <= _MOST_SYMMETRIES

    def open_cells(self, board: str) -> int:
        return len(self.legal_moves(Position(board)))

    @property
    def _order(self) -> int:
        return int(len(self.one_board.symmetries) ** self.boards * factorial(self.boards))

    @cached_property
    def named_symmetries(self) -> dict[Permutation, str]:
        """Past the limit, only those that move all boards alike and keep them in a ring."""
        size, count, motions = self.grid.cells, self.boards, self.one_board.symmetries
        shift = (*range(size, self.cells), *range(size))
        if self._order <= _MOST_SYMMETRIES:
            swap = (*range(size, 2 * size), *range(size), *range(2 * size, self.cells))
            moved = [swap, *((*motion, *range(size, self.cells)) for motion in motions)]
        else:
            moved = [tuple(b * size + c for b in range(count) for c in g) for g in motions]
        group = generate([shift, *moved], self.cells)
        return numbered(group)

    def canonical(self, position: Position) -> tuple[Position, int]:
        forms = [self.one_board.canonical(Position(own)) for own in self.split(position.board)]
        orders = factorial(self.boards) // prod(map(factorial, Counter(forms).values()))
        board = "".join(form.board for form, _ in sorted(forms, reverse=True))
        return Position(board), orders * prod(size for _, size in forms)

    @property
    def axes(self) -> dict[str, int]:
        return {"board": self.boards, "square": self.grid.cells}

    @property
    def in_words(self) -> str:
        return (
            f"Two players take turns to put X on an empty cell of any of {self.boards} boards, each"
            f" {self._board}. A board with a line is dead and takes no more marks, and whoever"
            f" kills the last board loses. {self._lines_in_words}"
        )

    def draw(self, labels: Sequence[str]) -> list[str]:
        return drawing.in_blocks("board", self.grid.rows, self.grid.cols, labels)

    def cell_facts(self) -> list[Facts]:
        return [
            facts | {"field": board, "square": square}
            for board in range(self.boards)
            for square, facts in enumerate(self.one_board.cell_facts())
        ]

    def line_facts(self) -> list[Facts]:
        size = self.grid.cells
        return [
            {"cells": [board * size + cell for cell in line], "decides": "field", "fields": [board]}
            for board in range(self.boards)
            for line in self.lines
        ]

    def fault(self, board: str) -> str | None:
        faults = enumerate(map(self.one_board.fault, self.split(board)))
        return next((f"on board {number}, {fault}" for number, fault in faults if fault), None)
