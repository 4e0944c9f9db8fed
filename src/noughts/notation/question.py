"""Turning what the user typed into a game and a position that play can reach."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import isqrt
from typing import Any

from noughts.errors import NoughtsError
from noughts.games.game import SWAP, Game, Position
from noughts.games.names import parse_game
from noughts.games.rules import IN_PLAY
from noughts.notation.board_text import o_began
from noughts.notation.gomoku import recorded_games
from noughts.notation.move_text import offered_moves, parse_move, split_moves, style_of
from noughts.notation.pictures import in_cell_order, shown_labels
from noughts.notation.single import MAX_CHARACTERS, read_board, read_moves
from noughts.tablebase.answer import Question
from noughts.tablebase.holdings import Holdings

DEFAULT_GAME = "3x3"
_MARKED_MOVES = re.compile(r"[xo]:?\d+([\s,;]+[xo]:?\d+)+", re.IGNORECASE)  # X4 O0 X8
_NAMED_MOVES = re.compile(r"(?i)(?=.*(\d-\d|[xo]\d))[xo]?\d+(-\d+)?([\s,;]+[xo]?\d+(-\d+)?)*")
_HEADING = r"([\w-]+)(?: after \d+ moves?)?: .*(?:to move|is over)"  # of what `show` prints
_USUAL_SIDES = range(2, 9)  # a larger square is rarely played with lines as long as its side


def read_question(
    holdings: Holdings,
    board: Any,
    moves: Any,
    name: str | None,
    first_cell: int | None,
    to_move: str | None = None,
) -> Question:
    question = _question(holdings, board, moves, name, first_cell)
    if to_move is None:
        return question
    game, side = question.game, "xo".find(to_move.lower()) if len(to_move) == 1 else -1
    if side < 0 or not game.marks_name_players:
        raise NoughtsError("--to-move is x or o, in a game in which each player has a mark.")
    if question.played or not o_began(question.board, side, game):
        return question._replace(mover=side ^ question.swapped)
    return Question(game, question.board.translate(SWAP), mover=1 - side, swapped=True)


def _question(
    holdings: Holdings, board: Any, moves: Any, name: str | None, first_cell: int | None
) -> Question:
    if name is None and isinstance(board, str) and (heading := re.match(_HEADING, board)):
        name = heading[1]
    game = None if name is None else holdings.game(name)
    if isinstance(text := moves if board is None else board, str) and (
        games := recorded_games(text, game or parse_game(DEFAULT_GAME))
    ):
        if len(games) > 1:
            raise NoughtsError(f"The record has {len(games):,} games. Give one at a time.")
        board, moves = None, games[0]
    if game and board is None and moves is None:
        return Question(game, game.start.board, game.start)
    if (board is None) == (moves is None):
        cause = "There is no board" if board is None else "Both a board and moves were given"
        raise NoughtsError(f"{cause}. Give a board, such as X.O/.X./..., or --moves '0 2 4'.")
    if moves is not None:
        if first_cell is None and not isinstance(moves, str):
            first_cell = 0  # a list in Python is in the dataset's own numbering
        return _after_moves(game or parse_game(DEFAULT_GAME), _as_text(moves), first_cell)
    return _board_or_moves(holdings, _as_text(board), game, first_cell)


def _board_or_moves(
    holdings: Holdings, text: str, game: Game | None, first_cell: int | None
) -> Question:
    rules = game or parse_game(DEFAULT_GAME)
    if (_MARKED_MOVES if rules.moves_are_cells else _NAMED_MOVES).fullmatch(text):
        return _after_moves(rules, text, first_cell)
    try:
        found = game or game_of(holdings, len(board := read_board(text)))
        # What a picture means depends on the game.
        board = read_board(text, found) if game or "\n" in text else board
        labels = shown_labels(text) if found.notes else []
        question = Question(found, board, labels=labels and in_cell_order(labels, found))
    except NoughtsError:
        if _as_moves(rules, text) is None:
            raise
        return _after_moves(rules, text, first_cell)
    if _only_numbers_out_of_order(text, board):
        return _after_moves(rules, text, first_cell)
    cells = _as_moves(rules, text) if len(board) < rules.cells else None
    if cells and rules.first_illegal_move(cells) is None:
        raise NoughtsError(
            f"{text[:60]!r} could be a board of {question.game.name} or moves in {rules.name}."
            f" Add --game {question.game.name}, or put --moves before it."
        )
    return question


def _only_numbers_out_of_order(text: str, board: str) -> bool:
    """Numbers are an empty board only where they label all the cells of a real one in order."""
    digits = re.sub(r"\D", "", text)
    labels = ["".join(map(str, range(first, first + len(board)))) for first in (0, 1)]
    is_labelled = digits in labels and len(board) >= 9
    return set(board) == {"."} and bool(digits.strip("0")) and not is_labelled


def _as_text(given: Any) -> str:
    """Lists and arrays are read as they print."""
    if isinstance(given, str):
        return given
    if hasattr(given, "tolist"):
        return str(given.tolist())
    if isinstance(given, list | tuple | range | Iterator):
        plain = (getattr(item, "tolist", lambda i=item: i)() for item in given)
        return str(list(islice(plain, MAX_CHARACTERS)))
    return str(given)


def _as_moves(game: Game, text: str) -> list[int] | None:
    """Marks, or a few digits over and over, are a board even if it has gone wrong."""
    if set(text.lower()) <= set("xo0.-_/| ") and text.strip() != "0":
        return None
    for first_cell in (0, 1):
        with suppress(NoughtsError):
            cells = read_moves(text, game, first_cell)
            if 2 * len(set(cells)) > len(cells) or (len(cells) < 4 and cells):
                return cells
    return None


def game_of(holdings: Holdings, cells: int) -> Game:
    """The dataset's game of that size. A plain square goes before the variants of its shape."""
    side, choices = isqrt(cells), [g for g in holdings.games if g.cells == cells]
    if side**2 == cells and side in _USUAL_SIDES:
        plain = parse_game(f"{side}x{side}")
        if side <= 4 or not choices:
            return plain
        if plain in choices:
            choices = [plain, *(game for game in choices if _shape(game) != _shape(plain))]
    if len(choices) == 1:
        return choices[0]
    if choices:
        names = " or ".join(game.name for game in choices)
        raise NoughtsError(f"A board of {cells} cells could be {names}. Say which with --game.")
    raise NoughtsError(
        f"The board has {cells:,} cells, and no game in the dataset has that many."
        " Check the board, or name its game with --game."
    )


def _shape(game: Game) -> tuple[int, ...] | None:
    return game.grid.sides if game.grid else None


def _after_moves(game: Game, text: str, first_cell: int | None) -> Question:
    position = game.start
    for number, written in enumerate(read_moves(text, game, first_cell), 1):
        if (move := offered_moves(game, position).get(written)) is None:
            raise NoughtsError(
                f"Move {number} is not legal in {game.name}: "
                f"{_fault(game, position, written, number)}. Correct the moves, or check --game."
            )
        position = game.play(position, move)
    first = [parse_move(move, game) for move in split_moves(text, game, style_of(text, game))[:1]]
    return Question(game, position.board, position, swapped=any(m and m.side == 1 for m in first))


def _fault(game: Game, position: Position, move: int, number: int) -> str:
    if game.outcome(position) != IN_PLAY:
        return f"the game ended at move {number - 1}"
    if move >= game.move_count:
        return f"column {move - game.move_count}, counting from 0, is full"
    return game.why_illegal(position, move)
