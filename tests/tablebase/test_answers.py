import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from noughts import NoughtsError
from noughts.games.names import parse_game
from noughts.games.position import Position
from noughts.games.rules import FIRST
from noughts.schema.solved import POSITIONS

SOLVED = ["2x2", "3x3", "3x3-misere", "3x3-notakto", "super2-notakto", "fano", "3x4k3-gravity"]


def rows_of(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


@pytest.mark.parametrize("game", SOLVED)
def test_an_answer_is_the_row_of_positions_and_the_rows_of_moves(dataset, game):
    query = "from positions where game = ? order by ply > 0, md5(board || sent_to) limit 8"
    for row in rows_of(dataset.sql(query, [game])):
        answer = dataset.probe(row["board"], game, sent_to=row["sent_to"])
        assert {name: answer[name] for name in POSITIONS.names} == row
        assert Fraction(answer["p_draw_exact"]) * row["denominator"] == row["draw_numerator"]
        stored = dataset.sql(
            """select * exclude (game, board, sent_to, state) from moves
            where game = ? and board = ? and sent_to = ? order by cell""",
            [game, row["board"], row["sent_to"]],
        )
        moves = sorted(answer["moves"], key=lambda move: move["cell"])
        assert [{name: move[name] for name in stored.columns} for move in moves] == rows_of(stored)
        assert answer["unsettled"] == {}


def ranked(answer):
    return [(move["cell"], move["value"], move["plies_left"]) for move in answer["moves"]]


def test_a_quick_win_comes_before_a_slow_one(dataset):
    assert ranked(dataset.probe("XOO/.X./..."))[:2] == [(8, 1, 0), (3, 1, 2)]


def test_a_slow_loss_comes_before_a_quick_one(dataset):
    assert ranked(dataset.probe("XO./.X./..."))[:2] == [(8, 1, 3), (2, 1, 1)]


def test_best_is_for_the_player_to_move(dataset):
    assert ranked(dataset.probe("XX./OO./..X"))[0] == (5, -1, 0)


@pytest.mark.parametrize(
    "given",
    [
        {"board": "o.. .x. ..x"},
        {"board": [[-1, 0, 0], [0, 1, 0], [0, 0, 1]]},
        {"board": np.array([[-1, 0, 0], [0, 1, 0], [0, 0, 1]])},
        {"board": ["O", None, None, None, "X", None, None, None, "X"]},
        {"board": "200010001"},
        {"board": "4 0 8"},
        {"board": "5,1,9"},
        {"board": "b2 a1 c3"},
        {"moves": [4, 0, 8]},
        {"moves": list(np.array([4, 0, 8]))},
        {"moves": [(1, 1), (0, 0), (2, 2)]},
        {"moves": [5, 1, 9], "first_cell": 1},
    ],
    ids=str,
)
def test_ways_to_give_a_position(dataset, given):
    assert dataset.probe(**given)["board"] == "O...X...X"


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("4 0 8 2", "O.O.X...X"),
        ("0 1 2 3", "XOXO....."),
        ("X4 O0", "O...X...."),
        ("4 0 8 2 1 7 3", "OXOXX..OX"),
        ("4 0 8 2 1 7 3 5 6", "OXOXXOXOX"),
        ("1 2 3 4 5 6 7 8 9", "........."),
        ("X 2 O 4 X 6 7 8 9", "X.O.X...."),
        ("0 0 0 0 0 0 0 0 0", "........."),
        ("0", "X........"),
    ],
)
def test_moves_are_not_taken_for_a_board_with_numbered_cells(dataset, text, board):
    assert dataset.probe(text)["board"] == board


def test_a_python_list_of_moves_counts_from_0(dataset):
    assert dataset.probe(moves=[4, 1])["board"] == ".O..X...."
    assert dataset.probe(moves=[])["ply"] == 0


@pytest.mark.parametrize(("cells", "game"), [(4, "2x2"), (7, "fano"), (9, "3x3"), (16, "4x4")])
def test_the_game_follows_from_the_size(dataset, cells, game):
    assert dataset.probe("X" + "." * (cells - 1))["game"] == game


def test_one_move_may_make_two_lines(dataset):
    answer = dataset.probe("XXX/XOO/XOO")
    assert (answer["outcome"], answer["moves"], answer["paths"]) == ("first", [], 24 * 24)
    assert dataset.probe("XXX/XOO/XOO", "3x3k3-torus")["paths"] == 24 * 24


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"board": "XX......."}, "wrong counts: 2 X and 0 O"),
        ({"board": "O........"}, r"swap the marks: X\.{8}"),
        ({"board": "XXXOOO..."}, "both players have a line"),
        ({"board": "XXXOO.O.."}, "play went on after X"),
        ({"board": "XO.......", "game": "3x3-notakto"}, "both players play X"),
        ({"board": "XXX" + "." * 13, "game": "super2-notakto"}, "in field 0, play went on"),
        ({"board": "X...X" + "." * 10 + "X", "game": "super2-notakto"}, "no order"),
        ({"board": "X" + "." * 79 + "O", "game": "ultimate"}, "no order"),
        ({"board": "X" + "." * 15, "game": "super2-notakto", "sent_to": 2}, "It can be 0"),
        ({"board": ".X..X" + "." * 11, "game": "super2-notakto"}, "Add --sent-to 0 or 1"),
        ({"board": "X........", "sent_to": 2}, "for super games"),
        ({"board": "X......."}, "8 cells"),
        ({"board": "X........", "game": "5x5"}, "9 cells, not 25"),
        ({"board": "XQ......."}, "not a board"),
        ({"board": "X........", "game": "fanno"}, "Did you mean fano"),
        ({"board": "X........", "game": "'; drop table games"}, "not a game"),
        ({"board": "." * 100_000}, "limit"),
        ({"board": "0,1 2,0"}, "could be a board of 2x2 or moves in 3x3"),
        ({"board": "4 0 4 2"}, "Move 3 .* is taken"),
        ({"board": "4 0 8 9"}, "off the board"),
        ({"board": "5 1"}, "--first-cell"),
        ({"moves": [4, 4]}, "Move 2 .* is taken"),
        ({"moves": [0, 3, 1, 4, 2, 5]}, "ended at move 5"),
        ({"moves": [1, 0], "game": "super3"}, "sent to field 1"),
        ({"board": "X........", "moves": [0]}, "Both"),
        ({}, "no board"),
    ],
)
def test_a_mistake_gets_its_reason(dataset, given, words):
    with pytest.raises(NoughtsError, match=words):
        dataset.probe(**given)


def test_a_game_that_is_not_in_the_dataset_is_computed(dataset):
    answer = dataset.probe("." * 12, "3x4k3")
    assert (answer["value"], answer["plies_left"], answer["unsettled"]) == (1, 7, {})
    assert list(answer) == list(dataset.probe("." * 9))
    json.dumps(answer)  # no NumPy integers


def test_what_no_method_settles_is_none_with_a_reason(dataset):
    misere = dataset.probe(game="5x5-misere", moves=[0], nodes=10_000)
    assert misere["value"] is None
    assert "limits.nodes" in misere["unsettled"]["value"]
    assert misere["p_first_exact"] == dataset.probe(game="5x5", moves=[0])["p_second_exact"]
    ultimate = dataset.probe(game="ultimate", moves=[40], nodes=10_000)
    assert (ultimate["sent_to"], ultimate["p_first"], len(ultimate["moves"])) == (4, None, 8)
    assert ultimate["unsettled"].keys() == {"value", "odds", "paths"}


def test_a_majority_hands_the_game_to_the_player_who_did_not_move():
    """O fills the last square of a field in which X has more, and that makes X's line."""
    board = "XXX......" * 2 + "XOXXOXOXO" + "OO.O....." * 2 + "O........" + "." * 27
    game = parse_game("super3")
    assert board.count("X") == board.count("O") and game.fault(board) is None
    assert game.outcome(Position(board)) == FIRST


def test_a_tabled_game_loads_no_heavy_library(data):
    script = (
        "import sys, noughts, noughts.cli.app, noughts.cli.show_text;"
        "noughts.open(sys.argv[1]).probe('X........');"
        "print(*{'numba', 'polars'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, data], text=True) == "\n"


def test_a_board_in_another_order_names_the_option(dataset):
    with pytest.raises(NoughtsError, match="--order columns-up"):
        dataset.probe("XO....X.....", "3x4k3-gravity")
    assert (
        dataset.probe("XO....X.....", "3x4k3-gravity", order="columns-up")["board"]
        == "....O...X.X."
    )


def test_squares_and_columns_need_no_option_where_the_rules_decide(dataset):
    assert dataset.probe("a1_b1_a2", "3x4k3-gravity")["board"] == "....X...XO.."
    assert dataset.probe("14114", "3x4k3-gravity")["board"] == "O...X..XX..O"
    assert dataset.probe("a1 b1", a1="bottom")["board"] == "......XO."
    with pytest.raises(NoughtsError, match="--moves"):
        dataset.probe("2252576253462244111563365343671351441")
