"""An agent from the command line: a function in a Python file, or a file of boards and moves."""

import importlib.util
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from noughts.errors import NoughtsError
from noughts.formats.reading import read_sheet
from noughts.formats.source import name_of, read_bytes
from noughts.games.game import SWAP, Game
from noughts.notation.answers import read_answers
from noughts.notation.board_text import o_began
from noughts.notation.column_names import called, chosen_columns, listed
from noughts.notation.excerpt import as_number
from noughts.notation.layout import find_layout
from noughts.notation.options import Layout, Options
from noughts.notation.positions import read_positions
from noughts.notation.sheet import Sheet

_WEIGHT = "weights?|p|prob|probability|chance|count|visits"


def function_in(text: str, needs_name: bool) -> Callable[..., Any] | None:
    """None unless the text names a Python file. As on Kaggle, the default is its last function."""
    if not (match := re.fullmatch(r"(.+\.py)(?::+(.*))?", text)):
        return None
    path, name = Path(match[1]), match[2]
    if (needs_name and not name) or not path.is_file():
        cause = f"{text} names no function" if path.is_file() else f"There is no file {path}"
        raise NoughtsError(f"{cause}. Give a file and a function in it, such as agent.py:play.")
    sys.path.insert(0, str(path.resolve().parent))  # so that it can import its neighbours
    spec = importlib.util.spec_from_file_location("noughts_agent", path)
    assert spec and spec.loader
    found: Any = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = found
    try:
        spec.loader.exec_module(found)
    except (Exception, SystemExit) as error:
        raise NoughtsError(
            f"{path} raised {type(error).__name__} when it was imported: {error}. Mend that, and"
            " install what it needs beside noughts."
        ) from error
    if not name:
        if not (functions := list(filter(callable, vars(found).values()))):
            raise NoughtsError(f"{path} has no function. Define the agent in it.")
        return functions[-1]
    for part in name.split("."):
        if not hasattr(found, part):
            raise NoughtsError(f"{path} has no {name}. Check the function's name.")
        found = getattr(found, part)
    if not callable(found):
        raise NoughtsError(f"{text} is no function. Name one that takes a board's text.")
    return found


def table_in(
    path: Path, game: Game, options: Options, weights: str | None
) -> tuple[Callable[..., Any], list[str]]:
    """The agent, and how its file was read. Every row must be sound."""
    sheet = read_sheet(read_bytes(path), name_of(path), game, options)
    layout = _layout(sheet, game, options)
    read = read_positions(sheet, layout, game, options)
    moves, _, reading = read_answers(sheet.fields, layout, read.boards, game, options.first_cell)
    names = sheet.rows.columns
    weighed = chosen_columns(weights, names, "--weights") if weights else called(_WEIGHT, names)
    shares = as_number(sheet.rows[weighed[0]]) if weighed else pl.ones(len(moves), eager=True)
    memory = [None] * len(moves) if read.memory is None else read.memory
    sides = [-1] * len(moves) if read.sides is None else read.sides.tolist()
    table: dict[tuple[str, Any], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    rows = zip(read.boards, memory, sides, read.problems, moves.tolist(), shares, strict=True)
    for number, (board, noted, side, problem, move, share) in enumerate(rows, 1):
        if problem or move < 0 or share is None or share < 0:
            cause = problem or (
                "its move is no cell" if move < 0 else "its weight is not 0 or more"
            )
            raise NoughtsError(f"Row {number:,} of {path}, {board or 'with no board'}: {cause}.")
        board = board.translate(SWAP) if side >= 0 and o_began(board, side, game) else board
        table[board, noted][move % game.move_count] += share
    others = [name for name in names if name not in (*layout.columns, *layout.answer)]
    numbers = [name for name in others if as_number(sheet.rows[name]).count()]
    if not weighed and numbers and any(len(own) > 1 for own in table.values()):
        raise NoughtsError(
            f"Some boards have several moves, and {listed(numbers)} could weigh them. Name the"
            " column with --weights, or add a column `weight`."
        )

    def play(board: str, **noted: Any) -> dict[int, float]:
        for own in (*noted.values(), None):
            if (board, own) in table:
                return table[board, own]
        raise NoughtsError(
            f"{path} has no move for {board}{f' with {noted}' if noted else ''}, which the agent"
            " can reach. Add a row for it."
        )

    weighing = [f"weights in {weighed[0]!r}"] if weighed else []
    return play, [*read.reading, *reading, *weighing]


def _layout(sheet: Sheet, game: Game, options: Options) -> Layout:
    layout = find_layout(sheet, game, options)
    others = [name for name in sheet.fields.columns if name not in layout.columns]
    if layout.kind == "boards" and not layout.answer and len(others) == 1:
        return layout._replace(answer=others)
    if layout.kind != "boards" or not layout.answer:
        raise NoughtsError(
            "An agent's file needs a board and a move in each row. Name their columns with"
            " --boards and --moves."
        )
    return layout
