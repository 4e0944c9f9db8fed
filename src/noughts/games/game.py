"""The interface of a game. A family fills in the abstract parts, and overrides what differs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Literal, NamedTuple

from noughts.games import drawing
from noughts.games.grid import Grid
from noughts.games.groups import Permutation, move_board, orbits
from noughts.games.rules import BOARD, FIRST, IN_PLAY, MARKS, MEMORY, MOVER, OUTCOME, Line, Rules
from noughts.wording import counted

Variant = Literal["normal", "misere", "notakto"]
Facts = dict[str, Any]  # columns of a row

MAX_CELLS = 1024
STAND_IN = 0xE000  # the first of the private characters that stand for cells in a blank picture
SWAP = str.maketrans("XO", "OX")
FREE = -1  # `sent_to` when the move may go anywhere


class Trait(Enum):
    """What a method may rely on. Each value finishes the sentence "The method needs..."."""

    NO_REPEATS = "play that cannot repeat a position"
    ONE_MARK_A_PLY = "each move to add one mark to the board"
    DRAWS_FILL_THE_BOARD = "every draw to fill the board"
    # The players take turns to put their mark on any empty cell, until there is a line.
    FREE_PLACEMENT = "every empty cell to be a legal move"
    EXTRA_MARK_NEVER_HURTS = "a game in which an extra mark never hurts"
    ADDED_MARK_IS_A_MOVE = "any mark that leads from one position to another to be a move"
    SEPARATE_BOARDS = "several notakto boards"
    SENT_TO_FIELDS = "the rules of super tic-tac-toe"
    PLAIN_GRID = "a plain grid with two kinds of mark"


class Position(NamedTuple):
    board: str
    sent_to: int = FREE
    state: str = ""  # the notes, as text

    @property
    def ply(self) -> int:
        """If each move adds a mark."""
        return len(self.board) - self.board.count(".")


def preference(mover: int, value: int, plies_left: int) -> tuple[int, int]:
    """Greater is better for the mover: hurry to win, and otherwise last long."""
    gain = value if mover == FIRST else -value
    return gain, -plies_left if gain == 1 else plies_left


@dataclass(frozen=True)
class Game(ABC):
    name: str
    cells: int
    variant: Variant = "normal"
    grid: Grid | None = None

    family: ClassVar[str]
    # Why a move on an empty cell can be illegal, to follow the word "is".
    restriction: ClassVar[str] = "not allowed"
    legend: ClassVar[str] = ""  # what a reader needs to follow its picture

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @property
    @abstractmethod
    def traits(self) -> set[Trait]: ...

    @property
    @abstractmethod
    def most_positions(self) -> int:
        """This and `most_sequences` are upper bounds, by which a build is planned."""

    @property
    @abstractmethod
    def most_sequences(self) -> int: ...

    @abstractmethod
    def fault(self, board: str) -> str | None:
        """Why play cannot reach a board, if that is plain without trying orders of moves."""

    def sendings_of(self, board: str) -> dict[int, bool]:
        """For a board with no fault: each sent_to not ruled out, and whether play reaches it."""
        return {FREE: True}

    # Sizes

    @property
    def move_count(self) -> int:
        """Moves are the integers below this. Those below `cells` are cells."""
        return self.cells

    @property
    def most_plies(self) -> int:
        return self.cells

    @property
    def notes(self) -> int:
        """How many cells a position can remember, in order, beside its board."""
        return 0

    @property
    def state_size(self) -> int:
        return BOARD + self.cells + self.notes

    @property
    def sendings(self) -> Sequence[int]:
        """The sent_to that each value of a state's memory stands for, in rising order."""
        return (FREE,)

    @property
    def sends(self) -> bool:
        return len(self.sendings) > 1

    @property
    def position_columns(self) -> list[str]:
        """The columns that tell its positions apart."""
        if self.sends:
            return ["board", "sent_to"]
        return ["board", "state"] if self.notes else ["board"]

    @property
    def memory_bits(self) -> int:
        return (len(self.sendings) - 1).bit_length() + self.notes * self.cells.bit_length()

    @property
    def can_be_listed(self) -> bool:
        """Whether a position, and any count of games, fits a signed 64-bit integer."""
        return 2 * self.cells + self.memory_bits < 64 and self.most_sequences < 2**63

    def open_cells(self, board: str) -> int:
        """The cells that could still be played."""
        return board.count(".")

    # Marks and lines

    @property
    def one_colour(self) -> bool:
        return self.variant == "notakto"

    @property
    def marks_name_players(self) -> bool:
        return not self.one_colour

    @property
    def line_wins(self) -> bool:
        return self.variant == "normal"

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return self.grid.lines() if self.grid else ()

    def mark(self, ply: int) -> str:
        """Where the players take turns: the mark played on a board that holds `ply` marks."""
        return "X" if self.one_colour or ply % 2 == 0 else "O"

    def marks(self, ply: int) -> tuple[int, int]:
        """And how many X and how many O stand on that board."""
        return (ply, 0) if self.one_colour else ((ply + 1) // 2, ply // 2)

    def winner(self, ply: int) -> int:
        """And who wins when move number `ply`, counted from 1, completes a line."""
        return (ply - 1) % 2 if self.line_wins else ply % 2

    # Symmetry

    @cached_property
    def named_symmetries(self) -> dict[Permutation, str]:
        """The whole group, identity first, as permutations of the cells."""
        return self.grid.motions() if self.grid else {tuple(range(self.cells)): "identity"}

    @cached_property
    def symmetries(self) -> list[Permutation]:
        return list(self.named_symmetries)

    def moved_moves(self, symmetry: Permutation) -> Permutation:
        return symmetry

    def moved_sending(self, sent_to: int, symmetry: Permutation) -> int:
        return sent_to

    def image(self, position: Position, symmetry: Permutation) -> Position:
        board, sent_to, state = position
        state = state and self.state_text([symmetry[cell] for cell in self.noted_cells(state)])
        return Position(move_board(board, symmetry), self.moved_sending(sent_to, symmetry), state)

    def orbit(self, position: Position) -> set[Position]:
        return {self.image(position, symmetry) for symmetry in self.symmetries}

    def canonical(self, position: Position) -> tuple[Position, int]:
        """The greatest image, and how many there are."""
        return max(images := self.orbit(position)), len(images)

    def move_classes(self, position: Position) -> list[tuple[int, ...]]:
        """The legal moves, grouped by the symmetries that leave the position as it is."""
        fixing = (g for g in self.symmetries if self.image(position, g) == position)
        legal = set(self.legal_moves(position))
        return [moves for moves in orbits(map(self.moved_moves, fixing)) if moves[0] in legal]

    # Text

    @property
    def in_words(self) -> str:
        """The whole rules, for a reader who has never met the game."""
        return (
            f"{self._players} take turns to mark an empty cell of {self._board}."
            f" {self._aim} {self._lines_in_words}"
        )

    @property
    def _players(self) -> str:
        return "Two players, who both play X," if self.one_colour else "X and O"

    @property
    def _board(self) -> str:
        if self.grid is None:
            return f"a board of {counted(self.cells, 'cell')}"
        flat = f"{counted(self.grid.rows, 'row')} and {counted(self.grid.cols, 'column')}"
        if self.grid.layers == 1:
            return f"a board of {flat}"
        return f"a stack of {self.grid.layers} layers, each of {flat}"

    @property
    def _result(self) -> str:
        return "wins" if self.line_wins else "loses"

    @property
    def _aim(self) -> str:
        if self.one_colour:
            return "The first to complete a line loses, whoever made its other marks."
        return (
            f"The first to fill a line with their own marks {self._result}, and a full board with"
            " no such line is a draw."
        )

    @property
    def _lines_in_words(self) -> str:
        if self.grid is None:
            return f"The lines are these sets of cells: {', '.join(str([*c]) for c in self.lines)}."
        layers = ", within a layer or through the layers" if self.grid.layers > 1 else ""
        wraps = " It may leave by one edge and carry on from the opposite one." * self.grid.torus
        return f"A line is {self.grid.k} in a row, straight or diagonal{layers}.{wraps}"

    @property
    def axes(self) -> dict[str, int]:
        """The name and range of each number in a move that is written as several."""
        if self.grid is None:
            return {"cell": self.cells}
        sides = self.grid.sides
        return dict(zip(("layer", "row", "column")[-len(sides) :], sides, strict=True))

    @property
    def columns(self) -> Sequence[int]:
        """Where people name a move by its column alone: the column of each move."""
        return ()

    @cached_property
    def lanes(self) -> int:
        """How many such columns there are."""
        return len(set(self.columns))

    @cached_property
    def move_names(self) -> Sequence[str]:
        return list(map(str, range(self.cells)))

    @property
    def moves_are_cells(self) -> bool:
        return self.move_count == self.cells

    def shown_at(self, move: int) -> tuple[int, str] | None:
        """The cell of a picture that holds the verdict on a move, and what goes before it."""
        return move, ""

    def state_text(self, cells: Sequence[int]) -> str:
        """Numbers of one width, so that the texts sort as the notes do."""
        width = len(str(self.cells - 1))
        return " ".join([str(cell).zfill(width) for cell in cells])

    def noted_cells(self, state: str) -> list[int]:
        return list(map(int, state.split()))

    def labels(self, position: Position) -> list[str]:
        return list(position.board)

    def draw(self, labels: Sequence[str]) -> list[str]:
        """The lines of a picture, with a label on each cell."""
        return drawing.on_grid(self.grid, labels) if self.grid else drawing.listed(labels)

    def drawn_cells(self, width: int = 1) -> list[list[int]]:
        """The cells on each line of a picture whose labels are so wide."""
        lines = self.draw([chr(STAND_IN + cell).rjust(width) for cell in range(self.cells)])
        rows = ([ord(c) - STAND_IN for c in line if ord(c) >= STAND_IN] for line in lines)
        return [row for row in rows if row]

    def why_illegal(self, position: Position, move: int) -> str:
        if position.board[cell := move % self.cells] != ".":
            return f"cell {cell}, counting from 0, is taken"
        return self._why_restricted(position, cell)

    def _why_restricted(self, position: Position, cell: int) -> str:
        return f"cell {cell} is {self.restriction}"

    def facts(self) -> Facts:
        """Columns of `games`. The next two give those of `cells` and `lines`."""
        grid = self.grid
        return {"n_rows": grid.rows, "n_cols": grid.cols, "n_layers": grid.layers} if grid else {}

    def cell_facts(self) -> list[Facts]:
        places = self.grid.places() if self.grid else [{}] * self.cells
        return [
            {"lines_through": sum(cell in line for line in self.lines), **place}
            for cell, place in enumerate(places)
        ]

    def line_facts(self) -> list[Facts]:
        return [{"cells": line, "decides": "game"} for line in self.lines]

    # Play, one position at a time

    @property
    def start(self) -> Position:
        return Position("." * self.cells)

    def state(self, position: Position) -> list[int]:
        return list(_settled(self, position))

    def outcome(self, position: Position) -> int:
        return _settled(self, position)[OUTCOME]

    def mover(self, position: Position) -> int:
        return _settled(self, position)[MOVER]

    def legal_moves(self, position: Position) -> list[int]:
        state, moves = self.state(position), [0] * self.move_count
        return moves[: self.rules.legal(state, moves)] if state[OUTCOME] == IN_PLAY else []

    def play(self, position: Position, move: int) -> Position:
        return self.after(position, move)[0]

    def after(self, position: Position, move: int) -> tuple[Position, int, int]:
        """The position after a legal move, with its outcome and its mover."""
        state = self.state(position)
        self.rules.play(state, move)
        board = "".join([MARKS[mark] for mark in state[BOARD : BOARD + self.cells]])
        notes = state[BOARD + self.cells :][: self.notes]
        text = self.state_text([note - 1 for note in notes if note])
        return Position(board, self.sendings[state[MEMORY]], text), state[OUTCOME], state[MOVER]

    def first_illegal_move(self, moves: Iterable[int]) -> int | None:
        """The number, from 1, of the first move that breaks the rules."""
        state, legal = self.state(self.start), [0] * self.move_count
        for number, move in enumerate(moves, 1):
            if state[OUTCOME] != IN_PLAY or move not in legal[: self.rules.legal(state, legal)]:
                return number
            self.rules.play(state, move)
        return None


@lru_cache(maxsize=4096)
def _settled(game: Game, position: Position) -> tuple[int, ...]:
    state = [0] * game.state_size
    state[MEMORY] = game.sendings.index(position.sent_to)
    state[BOARD : BOARD + game.cells] = map(MARKS.index, position.board)
    for slot, cell in enumerate(game.noted_cells(position.state), BOARD + game.cells):
        state[slot] = cell + 1
    game.rules.settle(state)
    return tuple(state)
