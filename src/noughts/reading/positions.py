"""A table's positions: its boards, and what other columns add to them."""

from typing import NamedTuple

import polars as pl

from noughts.errors import NoughtsError
from noughts.formats.columns import as_number, as_text, joined, where
from noughts.games.game import FREE
from noughts.notation.pictures import state_digits
from noughts.reading.boards import read_boards
from noughts.reading.column_names import called
from noughts.reading.options import Reading
from noughts.reading.players import Sides, sides_to_move
from noughts.reading.sample import spread
from noughts.reading.witnesses import check_who_began

_NO_FIELD = -2


class Positions(NamedTuple):
    boards: pl.Series
    problems: pl.Series
    phrases: list[str]
    memory: pl.Series | None  # It is each row's sent_to or state, whichever the game has.
    sides: Sides | None


def read_positions(reading: Reading) -> Positions:
    game, rows, options = reading.game, reading.table.fields, reading.options
    if (options.to_move or options.began not in (None, "x")) and not game.marks_name_players:
        raise NoughtsError(
            f"In {game.name} no mark is a player's. Leave out --began and --to-move."
        )
    boards, problems = read_boards(rows, reading)
    memory, remembered = _memory(reading)
    sides, turns = sides_to_move(reading, boards)
    if sides is None and not options.began and game.marks_name_players:
        check_who_began(reading)
    if reading.table.problems is not None:
        problems = reading.table.problems.fill_null(problems)
    return Positions(
        boards, problems, _in_words(reading, boards) + remembered + turns, memory, sides
    )


def _in_words(reading: Reading, boards: pl.Series) -> list[str]:
    """An example shows the user at a glance what each mark was taken for."""
    some = spread(len(boards))
    phrases = [f"boards of {reading.game.name} in {reading.layout.place}"]
    phrases += [f"cells in the order {reading.order!r}"] * (reading.order != "rows")
    texts = as_text(joined(reading.table.fields[some], reading.layout.columns, ","))
    for text, board in zip(texts, boards[some], strict=True):
        if board and "X" in board and "O" in board and text != board:
            return [*phrases, f"{text[:200]!r} as {board}"]
    return phrases


def _memory(reading: Reading) -> tuple[pl.Series | None, list[str]]:
    game, rows, columns = reading.game, reading.table.fields, reading.layout.columns
    others = [name for name in rows.columns if name not in columns]
    if game.notes and (names := called("state", others)):
        cells = as_text(rows[names[0]]).fill_null("").str.extract_all("[0-9]+")
        memory = cells.list.eval(pl.element().str.zfill(len(str(game.cells - 1)))).list.join(" ")
        return memory, [f"the marked cells from 0, oldest first, in {names[0]!r}"]
    if not game.sends:
        return None, []
    if names := called("sentto", others):
        written, place = as_text(rows[names[0]]), repr(names[0])
    else:
        digit = as_text(rows[columns[0]]).str.extract(state_digits(game), 2)
        written, place = digit.replace(str(game.axes["field"]), str(FREE)), "the last digit but one"
        if not written.count():
            return None, []
    numbers = as_number(written.fill_null(str(FREE)))
    fields = where(numbers.is_in([float(field) for field in game.sendings]), numbers)
    return fields.fill_null(_NO_FIELD).cast(pl.Int32), [f"fields from 0 in {place}"]
