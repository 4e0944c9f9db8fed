"""Random games and boards in every layout, among distracting columns and a few bad rows.

A file of ordinary length must be read. A very short one may be refused, but never misread.
"""

import csv
import io
import json
import os
import random
import re
import shlex
from itertools import pairwise

import pytest

from noughts.errors import NoughtsError
from noughts.formats.reading import tables_in
from noughts.formats.table import FileOptions
from noughts.games.names import parse_game
from noughts.reading.answers import written_answers
from noughts.reading.choice import choose, choose_answers
from noughts.reading.moves import written_moves
from noughts.reading.options import Options
from noughts.reading.positions import read_positions
from noughts.tablebase.tablebase import Tablebase

HOLDINGS = Tablebase(None)
GAMES = ["3x3", "3x3-misere", "3x4k3", "4x4", "4x4-gravity", "connect4"]
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.slow] if seed >= 2 else [])
    for seed in range(int(os.environ.get("NOUGHTS_TEST_SEEDS", 6)))
]
BAD = "oops"

DISTRACTORS = {
    "move_count": lambda draw: draw.randint(5, 9),
    "wins": lambda draw: draw.randint(0, 2),
    "rating": lambda draw: draw.randint(1000, 2400),
    "seconds": lambda draw: round(draw.uniform(0, 9), 2),
    "date": lambda draw: f"202{draw.randint(0, 5)}-0{draw.randint(1, 9)}-1{draw.randint(0, 9)}",
    "clock": lambda draw: f"{draw.randint(0, 9)}:{draw.randint(10, 59)}:{draw.randint(10, 59)}",
    "tally": lambda draw: "-".join(str(draw.randint(0, 8)) for _ in range(3)),
    "who": lambda draw: draw.choice(["Ann", "Bo", "Cy"]),
}


def played(game, draw):
    """Return the moves of a random game, which may be unfinished, and each board on the way."""
    moves, positions = [], [game.start]
    for _ in range(draw.choice([4, 5, 99, 99, 99])):
        if legal := game.legal_moves(positions[-1]):
            moves.append(draw.choice(legal))
            positions.append(game.play(positions[-1], moves[-1]))
    return moves, [position.board for position in positions]


def spellings(game):
    rows, columns = game.axes.values()
    ways = {
        "from 0": lambda r, c: f"{r * columns + c}",
        "from 1": lambda r, c: f"{r * columns + c + 1}",
        "pairs": lambda r, c: f"({r},{c})",
        "pairs from 1": lambda r, c: f"{r + 1}-{c + 1}",
        "named pairs": lambda r, c: f"r{r + 1}c{c + 1}",
        "squares": lambda r, c: f"{'abcdefg'[c]}{rows - r if game.column_count else r + 1}",
    }
    if game.column_count:
        ways |= {"columns": lambda r, c: f"{c}", "columns from 1": lambda r, c: f"{c + 1}"}
    return [lambda cell, way=way: way(*divmod(cell, columns)) for way in ways.values()]


def numbered(stem, values):
    return {f"{stem}{number}": value for number, value in enumerate(values, 1)}


GAME_LAYOUTS = {
    "listed": lambda moves, n: [{"moves": " ".join(moves)}],
    "marked": lambda moves, n: [
        {"moves": " ".join(f"{'XO'[i % 2]}:{m}" for i, m in enumerate(moves))}
    ],
    "unnamed": lambda moves, n: [{"partie": "; ".join(moves)}],
    "wide": lambda moves, n: [numbered("move", moves)],
    "split": lambda moves, n: [{"x_moves": " ".join(moves[::2]), "o_moves": " ".join(moves[1::2])}],
    "long": lambda moves, n: [{"game": n, "turn": t, "move": m} for t, m in enumerate(moves, 1)],
    "long, no turn": lambda moves, n: [{"match_id": f"m{n}", "action": m} for m in moves],
}
MARKS = ["XO.", "xo-", "xob", ("1", "-1", "0"), "120", ("1.0", "-1.0", "0.0")]


def rows_of(cells, game):
    width = game.axes["column"]
    return [cells[at : at + width] for at in range(0, game.cells, width)]


def planes(board):
    return [int(own == mark) for mark in "XO" for own in board]


BOARD_LAYOUTS = {
    "text": lambda cells, board, game: {"board": " ".join(cells)},
    "unnamed": lambda cells, board, game: {"stellung": ",".join(cells)},
    "rows": lambda cells, board, game: {"state": "/".join(map(" ".join, rows_of(cells, game)))},
    "nested": lambda cells, board, game: {"grid": json.dumps(rows_of(cells, game))},
    "cells": lambda cells, board, game: numbered("cell", cells),
    "unnamed cells": lambda cells, board, game: numbered("V", cells),
    "a column a row": lambda cells, board, game: numbered(
        "row", map(" ".join, rows_of(cells, game))
    ),
    "planes": lambda cells, board, game: numbered("f", planes(board)),
}


def saved(records, draw):
    """Return the records as a file of a random kind, between some columns that say nothing."""
    before, after = (draw.sample(list(DISTRACTORS), draw.randint(0, 2)) for _ in range(2))
    names = [*dict.fromkeys([*before, *(name for own in records for name in own), *after])]
    rows = [
        {name: own.get(name) for name in names}
        | {n: DISTRACTORS[n](draw) for n in (*before, *after)}
        for own in records
    ]
    if (kind := draw.choice([",", ";", "\t", "lines", "document"])) == "lines":
        return "".join(json.dumps(row) + "\n" for row in rows)
    if kind == "document":
        return json.dumps({"note": "a test", "rows": rows}, indent=1)
    writer = csv.DictWriter(file := io.StringIO(), names, delimiter=kind)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def read(text, **options):
    """Return the boards, the boards with their answers, or the games."""
    file = FileOptions(*(options.pop(name, None) for name in FileOptions._fields))
    options = Options(**options)
    reading = choose(tables_in(text.encode(), "input", file), HOLDINGS, options)
    rows, game = reading.table.fields, reading.game
    if reading.layout.kind != "boards":
        written = written_moves(rows, reading)
        cells = written.cells(reading.numbering).tolist()
        return [as_cells(cells[start:stop], game) for start, stop in pairwise(written.starts)]
    boards = read_positions(reading).boards
    if not (moves := choose_answers(reading)):
        return boards.to_list()
    cells = written_answers(rows, moves.layout, reading, boards).cells(moves.numbering)
    start = game.start
    return [
        (b, game.offered(game.legal_moves(start._replace(board=b))).get(c))
        for b, c in zip(boards, cells, strict=True)
    ]


def as_cells(moves, game):
    position, cells = game.start, []
    for move in moves:
        if (cell := game.offered(game.legal_moves(position)).get(move)) is None:
            return None
        position = game.play(position, cell)
        cells.append(cell)
    return cells


def offered_options(message):
    """Return each way that a question offers to settle it, as keywords."""
    ways = re.search(r"Say which with (.*)\.$", message)
    for way in ways[1].split(" or ") if ways else ():
        name, *value = shlex.split(way.replace("=", " ").removeprefix("--"))
        if name.endswith("header"):
            yield {"header": name == "header"}
        else:
            yield {name.replace("-", "_"): int(value[0]) if name == "first-cell" else value[0]}


def can_be_settled(text, expected, options):
    """Say whether answering the questions leads to the right reading."""
    try:
        return read(text, **options) == expected
    except NoughtsError as error:
        ways = [own for own in offered_options(str(error)) if not own.keys() & options.keys()]
        return any(can_be_settled(text, expected, options | own) for own in ways)


def check(text, expected, name, is_short):
    options = {} if name == "3x3" else {"game": name}
    try:
        assert read(text, **options) == expected, text
    except NoughtsError as error:
        assert is_short, text
        assert "Say which" not in str(error) or can_be_settled(text, expected, options), text


def cases(layout, seed):
    """Yield a game, a source of chance, a number of rows and the bad ones among them."""
    draw = random.Random(f"{layout} {seed}")
    name = GAMES[seed % len(GAMES)]
    yield name, draw, 40, []
    yield name, draw, 40, draw.sample(range(40), 3)
    yield name, draw, draw.randint(1, 4), []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", GAME_LAYOUTS)
def test_games(layout, seed):
    for name, draw, count, bad in cases(layout, seed):
        game = parse_game(name)
        games, spell = [played(game, draw)[0] for _ in range(count)], draw.choice(spellings(game))
        records = []
        for number, moves in enumerate(games):
            written = [BAD if number in bad and at == 2 else spell(m) for at, m in enumerate(moves)]
            records += GAME_LAYOUTS[layout](written, number)
        expected = [None if number in bad else moves for number, moves in enumerate(games)]
        check(saved(records, draw), expected, name, count < 5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", BOARD_LAYOUTS)
def test_boards(layout, seed):
    for name, draw, count, bad in cases(layout, seed):
        game, marks = parse_game(name), draw.choice(MARKS)
        boards = [draw.choice(played(game, draw)[1][2:]) for _ in range(count)]
        records = [
            BOARD_LAYOUTS[layout]([marks["XO.".index(m)] for m in b], b, game) for b in boards
        ]
        for number in bad:
            records[number][draw.choice(list(records[number]))] = BAD
        expected = [None if number in bad else board for number, board in enumerate(boards)]
        check(saved(records, draw), expected, name, count < 5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", ["{}", "I choose {}, as it looks best.", "So:\n\\boxed{{{}}}"])
def test_answers(form, seed):
    for name, draw, count, bad in cases(form, seed):
        game, expected, records = parse_game(name), [], []
        spell = draw.choice(spellings(game))
        for number in range(count):
            moves, boards = played(game, draw)
            ply = draw.randrange(len(moves))
            expected.append((boards[ply], None if number in bad else moves[ply]))
            answer = BAD if number in bad else form.format(spell(moves[ply]))
            records.append({"board": boards[ply], "answer": answer})
        check(saved(records, draw), expected, name, count < 5)


@pytest.mark.parametrize("seed", SEEDS)
def test_distracting_columns_alone_are_refused(seed):
    draw = random.Random(seed)
    records = [{name: make(draw) for name, make in DISTRACTORS.items()} for _ in range(40)]
    with pytest.raises(NoughtsError, match="No boards or moves"):
        read(saved(records, draw))
