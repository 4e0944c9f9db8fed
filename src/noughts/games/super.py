"""Super tic-tac-toe: a grid of fields, where the square of each move names the next field.

A cell is field * size + square. `grid` and `lines` serve both the squares and the fields.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import factorial
from typing import NamedTuple

from noughts.games import drawing
from noughts.games.game import FREE, Facts, Game, Position, Trait, Variant
from noughts.games.grid import Grid
from noughts.games.groups import Permutation, on_both_levels
from noughts.games.placement import Placing, placing
from noughts.games.reach import count_fault, leads_back, line_fault
from noughts.games.rules import BOARD, CROSS, EMPTY, IN_PLAY, MARKS, MEMORY, NOUGHT, OUTCOME, State

_NOBODY = 4  # owns a closed field, and shares no bit with a mark
_AXES = ("layer_index", "row_index", "col_index")
_OWNERS = ".OX -"
# There is no useful closed form. A test holds these round bounds above the true sizes.
_MOST = {(16, "normal"): (320_000, 650_000), (16, "notakto"): (4_000, 10_000)}


class Nesting(NamedTuple):
    """The memory is 1 more than sent_to. Each field's owner follows the board in a state."""

    marks: Placing
    size: int
    majority_takes_field: bool

    def settle(self, state: State) -> None:
        self.marks.count_marks(state)
        for field in range(self.size):
            state[BOARD + self.marks.cells + field] = self.owner(state, BOARD + field * self.size)
        self.judge_fields(state)

    def legal(self, state: State, moves: State) -> int:
        found, sent_to = 0, state[MEMORY] - 1
        for field in range(self.size):
            if state[BOARD + self.marks.cells + field] == EMPTY and sent_to in (FREE, field):
                for cell in range(field * self.size, (field + 1) * self.size):
                    moves[found] = cell
                    found += state[BOARD + cell] == EMPTY
        return found

    def play(self, state: State, move: int) -> None:
        field, square, owners = move // self.size, move % self.size, BOARD + self.marks.cells
        self.marks.put_mark(state, move)
        state[owners + field] = self.owner(state, BOARD + field * self.size)
        if state[owners + field] != EMPTY:
            self.judge_fields(state)
        is_sent = state[OUTCOME] == IN_PLAY and state[owners + square] == EMPTY
        state[MEMORY] = square + 1 if is_sent else 0

    def owner(self, state: State, at: int) -> int:
        """Of the field whose squares start at `at`. It is EMPTY while the field is open."""
        mark = self.marks.lines.made(state, at)
        if mark != EMPTY:
            return mark
        lead = 0
        for square in range(self.size):
            if state[at + square] == EMPTY:
                return EMPTY
            lead += 1 if state[at + square] == CROSS else -1
        if lead == 0 or not self.majority_takes_field:
            return _NOBODY
        return CROSS if lead > 0 else NOUGHT

    def judge_fields(self, state: State) -> None:
        owners, has_room = BOARD + self.marks.cells, False
        for field in range(self.size):
            has_room |= state[owners + field] == EMPTY
        self.marks.judge(state, self.marks.lines.made(state, owners), has_room)


@dataclasses.dataclass(frozen=True)
class SuperGame(Game):
    grid: Grid = dataclasses.field(kw_only=True)
    majority_takes_field: bool = True

    family = "super"
    restriction = "in a field where the player may not move"

    @cached_property
    def size(self) -> int:
        """How many fields there are, and how many squares are in each."""
        return self.grid.cells

    @cached_property
    def rules(self) -> Nesting:
        return Nesting(placing(self), self.size, self.majority_takes_field)

    @property
    def traits(self) -> set[Trait]:
        return {Trait.NO_REPEATS, Trait.ONE_MARK_A_PLY, Trait.SENT_TO_FIELDS}

    @property
    def most_positions(self) -> int:
        return self._most[0]

    @property
    def most_sequences(self) -> int:
        return self._most[1]

    @property
    def _most(self) -> tuple[int, int]:
        loose = 3**self.cells * (self.size + 1), factorial(self.cells)
        return _MOST.get((self.cells, self.variant), loose)

    @property
    def state_size(self) -> int:
        return BOARD + self.cells + self.size

    @property
    def sendings(self) -> range:
        return range(FREE, self.size)

    def open_cells(self, board: str) -> int:
        return sum(field.count(".") for field in self._fields(board) if _owner(self, field) == ".")

    @cached_property
    def named_symmetries(self) -> dict[Permutation, str]:
        return {on_both_levels(motion): name for motion, name in self.grid.motions().items()}

    def moved_sending(self, sent_to: int, symmetry: Permutation) -> int:
        return FREE if sent_to == FREE else symmetry[sent_to * self.size] // self.size

    @property
    def axes(self) -> dict[str, int]:
        return {"field": self.size, "square": self.size}

    @property
    def in_words(self) -> str:
        if self.one_colour:
            aim = "A line of marks closes a field, and the first to close a line of fields loses."
        else:
            owner = "nobody"
            if self.majority_takes_field:
                owner = "whoever has more marks in it, or to nobody if they have as many"
            aim = (
                "A line of one player's marks takes a field and closes it. A full field with no"
                f" line closes too, and goes to {owner}. The first to hold a line of fields wins,"
                " and if every field closes without one it is a draw."
            )
        return (
            f"Each cell of {self._board} is a field, whose squares are laid out in the same way."
            f" {self._players} take turns to mark an empty square. The square's place in its field"
            " names the field in which the other player must move. The first move, and any that is"
            f" sent to a closed field, may go in any open field. {aim} {self._lines_in_words}"
        )

    def draw(self, labels: Sequence[str]) -> list[str]:
        return drawing.in_fields(self.grid.cols, self.grid.layers, labels)

    def _why_restricted(self, position: Position, cell: int) -> str:
        where = f"cell {cell} is in field {cell // self.size}"
        if position.sent_to == FREE:
            return f"{where}, which is closed"
        return f"{where}, but the move was sent to field {position.sent_to}"

    def facts(self) -> Facts:
        return {name: side**2 for name, side in super().facts().items()}

    def cell_facts(self) -> list[Facts]:
        squares, n = super().cell_facts(), self.grid.rows
        return [
            square
            | {axis: field[axis] * n + square[axis] for axis in _AXES}
            | {"field": field_number, "square": square_number}
            for field_number, field in enumerate(squares)
            for square_number, square in enumerate(squares)
        ]

    def line_facts(self) -> list[Facts]:
        def row(fields: Sequence[int], squares: Sequence[int], decides: str) -> Facts:
            cells = [field * self.size + square for field in fields for square in squares]
            return {"cells": cells, "decides": decides, "fields": fields}

        every = range(self.size)
        inner = [row([field], line, "field") for field in every for line in self.lines]
        return [row(line, every, "game") for line in self.lines] + inner

    def fault(self, board: str) -> str | None:
        lines = self.rules.marks.lines
        if fault := count_fault(self, board):
            return fault
        for number, field in enumerate(self._fields(board)):
            if fault := line_fault(lines, field, "XO"):
                return f"in field {number}, {fault}"
        # A majority can hand a field, and the game, to the player who did not move.
        last = "XO" if self.majority_takes_field else self.mark(Position(board).ply - 1)
        return line_fault(lines, self._owners(board), last)

    def sendings_of(self, board: str) -> dict[int, bool]:
        if Position(board).ply == 0:
            return {FREE: True}
        steps: dict[int, list[tuple[str, int]]] = {}
        for before, cell in self._last_moves(board, None):
            after = self.play(Position(before), cell)
            steps.setdefault(after.sent_to, []).append((before, cell // self.size))
        verdicts = {
            sent_to: leads_back(steps[sent_to], self._earlier, lambda step: not step[0].strip("."))
            for sent_to in sorted(steps)
        }
        return {sent_to: bool(found) for sent_to, found in verdicts.items() if found is not False}

    def _fields(self, board: str) -> list[str]:
        return [board[at : at + self.size] for at in range(0, self.cells, self.size)]

    def _owners(self, board: str) -> str:
        return "".join(_owner(self, field) for field in self._fields(board))

    def _earlier(self, step: tuple[str, int]) -> list[tuple[str, int]]:
        """A step is a board and the field of the next move."""
        (board, next_field), ply = step, Position(step[0]).ply
        # A field that is still open got an answer for every move that sent a player there.
        for number, field in enumerate(self._fields(board)):
            answers = field + self.mark(ply) if number == next_field else field
            if _owner(self, field) == "." and any(
                board[number :: self.size].count(self.mark(turn))
                > answers.count(self.mark(turn + 1))
                for turn in (0, 1)
            ):
                return []
        return [(before, cell // self.size) for before, cell in self._last_moves(board, next_field)]

    def _last_moves(self, board: str, next_field: int | None) -> Iterator[tuple[str, int]]:
        """The boards and moves that give this board, and allow the next move in that field."""
        owners, last = self._owners(board), self.mark(Position(board).ply - 1)
        for cell in (cell for cell, mark in enumerate(board) if mark == last):
            field, square = divmod(cell, self.size)
            if next_field in (None, square) or owners[square] != ".":
                before = f"{board[:cell]}.{board[cell + 1 :]}"
                if _owner(self, self._fields(before)[field]) == "." and (
                    next_field is not None or self.outcome(Position(before)) == IN_PLAY
                ):
                    yield before, cell


@lru_cache(maxsize=4096)
def _owner(game: SuperGame, field: str) -> str:
    return _OWNERS[game.rules.owner([MARKS.index(mark) for mark in field], 0)]


def super_game(n: int, variant: Variant, cube: bool = False, torus: bool = False) -> SuperGame:
    grid = Grid(n, n, n if cube else 1, n, torus)
    name = f"super{n}" + f"x{n}x{n}" * cube + "-torus" * torus
    name += "" if variant == "normal" else f"-{variant}"
    return SuperGame(name, grid.cells**2, variant, grid=grid)
