import subprocess
import sys

import pytest

from noughts.errors import NoughtsError
from noughts.games.names import parse_game
from noughts.notation.single import read_board, read_moves

GAME = parse_game("3x3")
SPELLINGS = [
    "X.O.X...O",
    "x-o-x---o",
    "X_O/_X_/__O",
    "x o/ x /  o",
    "X O X   O",
    "X.O|.X.|..O",
    "X2O4X678O",
    "X1O3X567O",
    "X0O0X000O",
    "X.0.X...0",
    "x,b,o,b,x,b,b,b,o",
    "X,,O,,X,,,,O",
    "X . O\n. X .\n. . O",
    "X O\n X\n  O",
    "X.O\\n.X.\\n..O",
    " X |   | O \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
    "X |   | O\n---------\n  | X |  \n---------\n  |   | O",
    "| X |   | O |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
    "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │O│\n└─┴─┴─┘",
    "  a b c\n1 X . O\n2 . X .\n3 . . O",
    '["X", "", "O", "", "X", "", "", "", "O"]',
    "[['X', ' ', 'O'], [' ', 'X', ' '], [' ', ' ', 'O']]",
    '["X", null, "O", null, "X", null, null, null, "O"]',
    "[1, 0, -1, 0, 1, 0, 0, 0, -1]",
    "[[ 1.  0. -1.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
    "1.0 0.0 -1.0 0.0 1.0 0.0 0.0 0.0 -1.0",
    "102010002",
    "[1, None, 0, None, 1, None, None, None, 0]",
    "❌⬜⭕⬜❌⬜⬜⬜⭕",
]


@pytest.mark.parametrize("text", SPELLINGS)
@pytest.mark.parametrize("cells", [9, None])
def test_every_spelling_is_the_same_board(text, cells):
    assert read_board(text, cells and GAME) == "X.O.X...O"


@pytest.mark.parametrize(
    ("text", "cells", "board"),
    [
        ("123456789", 9, "........."),
        ("1;(1);0;1;1-;0;0;0;0", 9, "XO.XO...."),
        ("---\n-X-\n---", 9, "....X...."),
        ("- - -\n- X -\n- - -", 9, "....X...."),
        ("X 2 3 4 5 6 7 8 9 10 11 12 13 14 15 O", 16, "X..............O"),
        ("X.../..../..../...O", None, "X..............O"),
    ],
)
def test_other_boards(text, cells, board):
    assert read_board(text, {9: GAME, 16: parse_game("4x4")}.get(cells)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X.O", "3 cells, not 9"),
        ("X.O.Z...O", "'z' is not a mark"),
        ("", "empty"),
        ("X/.O./...", "7 cells"),
    ],
)
def test_a_bad_board_gets_its_cause(text, cause):
    with pytest.raises(NoughtsError, match=cause):
        read_board(text, GAME)


@pytest.mark.parametrize(
    "text",
    [
        "4 0 8 5",
        "5,1,9,6",
        "4-0-8-5",
        "4 -> 0 -> 8 -> 5",
        "4085",
        "[4, 0, 8, 5]",
        "[4.0, 0.0, 8.0, 5.0, NaN]",
        "X5 O1 X9 O6",
        "X:4, O:0, X:8, O:5",
        "1. 4 2. 0 3. 8 4. 5",
        "1,1 0,0 2,2 1,2",
        "1,1, 0,0, 2,2, 1,2",
        "2-2 1-1 3-3 2-3 ---",
        "(1, 1), (0, 0), (2, 2), (1, 2)",
        "[[1,1],[0,0],[2,2],[1,2]]",
        "x(1,1) o(0,0) x(2,2) o(1,2)",
        "r2c2 r1c1 r3c3 r2c3",
        '[{"row": 1, "col": 1}, {"row": 0, "col": 0}, {"row": 2, "col": 2}, {"col": 2, "row": 1}]',
        "b2 a1 c3 c2",
        "B2-A1-C3-C2",
        "centre, top-left, bottom right, middle-right",
    ],
)
def test_every_spelling_is_the_same_game(text):
    assert read_moves(text, GAME) == [4, 0, 8, 5]


def test_unknown_numbering_names_the_option_that_settles_it():
    with pytest.raises(NoughtsError, match="--first-cell"):
        read_moves("5 1 2", GAME)
    assert read_moves("5 1 2", GAME, 0) == [5, 1, 2]
    assert read_moves("5 1 2", GAME, 1) == [4, 0, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0 9", "Move 2.*off"), ("0 12", "Move 2.*off"), ("0 pass", "Move 2.*no cell"), ("d1", "off")],
)
def test_a_bad_move_gets_its_cause(text, cause):
    with pytest.raises(NoughtsError, match=cause):
        read_moves(text, GAME)


def test_pairs_follow_the_shape_of_the_game():
    assert read_moves("(0,3) (2,0)", parse_game("3x4k3")) == [3, 8]
    assert read_moves("(0,1,2) (2,2,2)", parse_game("3x3x3")) == [5, 26]
    assert read_moves("(0,3) (3,1)", parse_game("super2")) == [3, 13]
    assert read_moves("h8 o15", parse_game("15x15k5")) == [112, 224]
    assert read_moves("", GAME) == []


def test_notation_loads_no_heavy_library():
    code = "import sys, noughts.notation.single; print({'polars', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
