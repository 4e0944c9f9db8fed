"""What shows, without trying orders of moves, that play cannot reach a board."""

from enum import Enum, auto
from typing import NamedTuple


class Flaw(Enum):
    WRONG_COUNTS = auto()
    TOO_MANY_MARKS = auto()
    BOTH_HAVE_LINES = auto()
    PLAY_AFTER_A_LINE = auto()
    FLOATING_MARK = auto()


class BoardFault(NamedTuple):
    flaw: Flaw
    mark: str = ""  # Play went on after this mark had made a line.
    cell: int | None = None  # The floating mark is here.
    part: int | None = None  # The flaw is in this field, or on this one of several boards.
