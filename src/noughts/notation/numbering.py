"""From a move as it is written to a move of the game."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from noughts.errors import NoughtsError
from noughts.games.game import Game

OFF_BOARD, UNREADABLE, MISSING = -1, -2, -3


class Move(NamedTuple):
    """This is a move as written. Only the form `numbers` depends on where counting starts."""

    numbers: tuple[int, ...]
    form: Literal["numbers", "square", "letter", "place"] = "numbers"
    name: str = ""  # A move such as O8 has its name here, with {} for each number.
    side: int = -1  # It is 0 or 1 if the move was written with X or O.


class Numbering(NamedTuple):
    first_cell: int = 0
    a1: str = "top"
    by_column: bool = False  # With gravity, a number alone names a column and not a cell.
    letters: bool = False  # A letter alone is a move, and not a slip.


def numberings(
    moves: Sequence[Move], game: Game, first_cell: int | None, a1: str | None
) -> Iterator[Numbering]:
    """Yield each numbering that would make a difference to these moves, the usual one first."""
    if first_cell not in (None, 0, 1) or a1 not in (None, "top", "bottom"):
        raise NoughtsError("--first-cell is 0 or 1, and --a1 is top or bottom. Correct the option.")
    if first_cell and game.has_fixed_names:
        raise NoughtsError(
            f"The moves of {game.name} go by the names in its rules. Leave out --first-cell."
        )
    forms = [move.form for move in moves]
    has_lone = any(move.form == "numbers" and len(move.numbers) == 1 for move in moves)
    for choices in product(
        [first_cell or 0] if first_cell is not None or "numbers" not in forms else [0, 1],
        [a1 or "top"] if a1 or "square" not in forms else ["top", "bottom"],
        [True, False] if game.column_count and has_lone else [bool(game.column_count)],
    ):
        yield Numbering(*choices, letters=2 * forms.count("letter") > len(forms))


def cell_of(move: Move | None, game: Game, numbering: Numbering) -> int:
    """Return the number of one of the game's `attempts`, or OFF_BOARD or UNREADABLE."""
    if move is None or (move.form == "letter" and not numbering.letters):
        return UNREADABLE
    places = [n - numbering.first_cell * (move.form == "numbers") for n in move.numbers]
    if move.name:
        if (named := game.move_named(move.name.format(*places))) is not None:
            return named
        if move.name != "{}":  # A number that is no name may be the move's own.
            return OFF_BOARD
    sides = [game.move_count] if len(places) == 1 else list(game.axes.values())
    if move.form == "square" and numbering.a1 == "bottom":
        places[0] = sides[0] - 1 - places[0]
    if len(places) == 1 and (numbering.by_column or (game.column_count and move.form == "letter")):
        is_on_board = 0 <= places[0] < game.column_count
        return game.attempt_at_column(places[0]) if is_on_board else OFF_BOARD
    cell = 0
    for place, side in zip(places, sides, strict=True):
        if not 0 <= place < side:
            return OFF_BOARD
        cell = cell * side + place
    return cell


def in_words(moves: Sequence[Move], game: Game, numbering: Numbering) -> list[str]:
    """Say how the moves were read, in a phrase for each form that they take."""
    lone = "columns" if numbering.by_column else "cells"
    phrases = {
        ("numbers", True): f"{lone} counted from {numbering.first_cell}",
        ("numbers", False): f"({', '.join(game.axes)}) counted from {numbering.first_cell}",
        ("square", False): f"letters as columns, with a1 at the {numbering.a1} left",
        ("letter", True): f"letters as {lone}, from A",
    }
    used = {(move.form, len(move.numbers) == 1) for move in moves}
    return [phrase for form, phrase in phrases.items() if form in used]
