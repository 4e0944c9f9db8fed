"""Columns that say who played, who began, and whose turn it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from noughts.errors import NoughtsError
from noughts.formats.columns import as_text, spellings
from noughts.formats.table import Header
from noughts.games.position import Position
from noughts.notation.board_text import plain_mark
from noughts.reading import column_names as names
from noughts.reading.boards import Marks, given_marks
from noughts.reading.column_names import called, chosen_columns
from noughts.reading.options import Reading
from noughts.runtime.arrays import Array
from noughts.text.wording import in_quotes

Sides = NDArray[np.int8]  # 0 stands for X, 1 for O, and -1 for not said.
_SIDES = {"": -1, "x": 0, "first": 0, "1": 0, "o": 1, "second": 1, "-1": 1, "2": 1, "0": 1}


class Players(NamedTuple):
    mover: str | None  # This column names whoever makes the move in its row.
    seats: Sequence[str]  # Otherwise these two name the players of the game.
    side: str | None  # This one says X or O for the move in its row.
    began: str | None

    @property
    def columns(self) -> Sequence[str]:
        return [self.mover] if self.mover else self.seats


def player_columns(reading: Reading, answer: Sequence[str] = ()) -> Players:
    rows, kind, options = reading.table.fields, reading.layout.kind, reading.options
    others = [name for name in rows.columns if name not in (*reading.layout.columns, *answer)]
    movers = called(names.PLAYER, others) + called(f"{names.SIDE}|{names.MOVER}", others)
    sides = [name for name in movers if sides_in(rows[name]) is not None]
    pairs = [called(one, others)[:1] + called(other, others)[:1] for one, other in names.SEATS]
    # Either colour can begin, so the one that is written first does.
    seats = next((own for own in (*pairs, called("white|black", others)) if len(own) == 2), [])
    counts = {"boards": (1,), "long": (1, 2)}.get(kind, (2,))
    # One model's answers are not split by whose turn it was.
    marked = called(names.PLAYER, sides) if kind == "boards" else sides
    found = [[name for name in movers if name not in sides][:1], seats, marked[:1]]
    columns = next((own for own in found if len(own) in counts), [])
    if options.player:
        columns = chosen_columns(options.player, rows.columns, "--player")
        if len(columns) not in counts:
            raise NoughtsError(
                "--player names one column with a move in each row, and two columns, FIRST,SECOND,"
                " for the players of whole games."
            )
    unused = [name for name in others if name not in (*columns, *seats)]
    began = [] if options.began in ("x", "o") else called(names.BEGAN, unused)
    # A column called started may hold times.
    began = [
        name for name in began if not as_text(rows[name][:9]).str.contains(r"^\d+\D?\d\d").any()
    ]
    mover, seats = (columns[0], seats) if len(columns) == 1 else (None, columns or seats)
    return Players(mover, seats, next(iter(sides), None), next(iter(began), None))


def sides_in(column: pl.Series, marks: Marks | None = None) -> Sides | None:
    """Return None if it holds anything else. Beside 1 or alone, 0 is the first player."""
    if as_text(column.head(1_000)).n_unique() > 8:
        return None
    texts, places = spellings(column)
    tokens = [plain_mark(text) for text in texts]
    known = _SIDES | ({"0": 0, "1": 1} if "0" in tokens and "x" not in tokens else {})
    known |= {token: "XO".index(mark) for token, mark in (marks or {}).items() if mark != "."}
    if len(set(tokens) - {""}) > 2 or not known.keys() >= set(tokens):
        return None
    return np.array([known[token] for token in tokens], np.int8)[places]


def began_in(rows: pl.DataFrame, name: str) -> Sides | None:
    """Return the mark that began in each row. A column such as x_starts says yes or no to one."""
    if not (mark := re.fullmatch("([xo])(first|starts|began)", names.plain(name))):
        return sides_in(rows[name])
    is_so = as_text(rows[name]).str.contains("(?i)^(t|y|1)").fill_null(False).to_numpy()
    return (is_so == (mark[1] == "o")).astype(np.int8)


def are_words(column: pl.Series) -> bool:
    return any(text.strip().isalpha() for text in spellings(column.head(1_000))[0])


def seats_in(rows: pl.DataFrame, name: str, seats: Sequence[str]) -> Sides:
    """Return the seat that a column points to in each row, by a player's name or the seat's own."""
    text, *held = (as_text(rows[n]).str.strip_chars().str.to_lowercase() for n in (name, *seats))
    found = np.full(rows.height, -1, np.int8)
    for at, seat in reversed([*enumerate(seats)]):
        found[(text.eq(held[at]) | text.eq(seat.lower())).fill_null(False).to_numpy()] = at
    return found


def who_began(rows: pl.DataFrame, players: Players, o_began: Array) -> tuple[Array, Array]:
    """Say for each row whether the second seat began, and whether O did."""
    seats_are_marks = bool(called(names.SEATS[0][0], players.seats[:1])) or not players.seats
    swapped = o_began & seats_are_marks
    if players.began:
        said, sides = seats_in(rows, players.began, players.seats), began_in(rows, players.began)
        if sides is not None and (seats_are_marks or not are_words(rows[players.began])):
            said = np.where(said < 0, sides, said)
        elif players.seats and (said < 0).all() and (sides is None or sides.max() > 0):
            raise NoughtsError(
                f"Column {players.began!r} says who began, but names neither of"
                f" {in_quotes(players.seats)}. Write a player's name in it, or give --began x if"
                " the first of them always began."
            )
        swapped = np.where(said < 0, swapped, said == 1)
    return swapped, swapped if seats_are_marks else o_began


def o_opens(rows: pl.DataFrame, reading: Reading) -> Array | None:
    """Say for each row whether O began, if the marks have columns of their own, or return None.

    Where neither the user nor the file says, the layout's first column began.
    """
    layout, began = reading.layout, reading.options.began
    marks = list(map(names.mark_of, layout.columns[:2]))
    # Columns x1 and o1 hold one round, but move1_x and move2_o give their own order.
    is_round = layout.kind == "wide" and len(set(map(names.numbers_in, layout.columns[:2]))) == 1
    if {*marks} != {"x", "o"} or not (layout.kind == "split" or is_round):
        return None
    unless_said = began == "o" or (began != "x" and marks[0] == "o")
    swapped, o_began = who_began(rows, player_columns(reading), np.full(rows.height, unless_said))
    return np.asarray(swapped | o_began)


def sides_to_move(reading: Reading, boards: pl.Series) -> tuple[Sides | None, list[str]]:
    """Return what the user or the file says, and where. A column that may say it is asked about."""
    rows, game, given = reading.table.fields, reading.game, reading.options.to_move
    marks = given_marks(reading.marks)
    if given and given.lower() in ("x", "o"):
        return np.full(len(boards), given.lower() == "o", np.int8), [f"{given.upper()} to move"]
    if given:
        name = chosen_columns(given, rows.columns, "--to-move")[0]
        if (sides := sides_in(rows[name], marks)) is None:
            raise NoughtsError(f"--to-move {name!r} does not hold two sides. Write X or O in it.")
        return sides, [f"whose turn it is in {name!r}"]
    if reading.options.began in ("x", "o") or not game.marks_name_players:
        return None, []
    crosses, noughts = (
        boards.str.count_matches(m, literal=True).fill_null(0).to_numpy() for m in "XO"
    )
    if began := (players := player_columns(reading)).began:
        if players.seats or began_in(rows, began) is not None:
            o_began = who_began(rows, players, noughts > crosses)[1]
            return (o_began ^ (crosses != noughts)).astype(np.int8), [f"who began in {began!r}"]
        if (noughts > crosses).any():
            raise NoughtsError(
                f"Column {began!r} says who began, but not with which mark. Write X or O in it, or"
                " give --began x if X always began."
            )
    others = [name for name in rows.columns if name not in reading.layout.columns]
    vague = f"{names.SIDE}|{names.PLAYER}|turn|{names.MOVER}"
    for name in others if reading.table.header == Header.NONE else called(vague, others):
        if (sides := sides_in(rows[name], marks)) is None:
            continue
        if called(names.MOVER, [name]) and are_words(rows[name]):
            return sides, [f"whose turn it is in {name!r}"]
        # It says something else, such as who moved last, if it names a player with more marks.
        could_move = np.where(crosses == noughts, True, sides != (noughts > crosses))
        level = boards.filter(pl.Series((crosses == noughts) & (sides == 1))).drop_nulls().head(50)
        is_in_play = any(game.legal_moves(Position(board)) for board in level)
        if could_move.mean() > 0.9 and is_in_play:
            raise NoughtsError(
                f"Column {name!r} may say whose turn it is, and gives O some boards on which it"
                f" would be X's. If it does, add --to-move {name!r}. If X always began, --began x."
            )
    return None, ["X to move where the marks are level (--to-move says otherwise)"]
