import csv
import json

import pytest
from commands import noughts, refusal
from typer.testing import CliRunner

from noughts.cli.app import app
from noughts.games.names import parse_game
from noughts.games.own.listed import own_game
from noughts.views.drawing import PAGE_WIDTH
from noughts.views.families import view_of


@pytest.fixture
def show(data):
    def run(*arguments):
        result = CliRunner().invoke(
            app, ["show", "--data", str(data), *arguments], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_verdicts_are_for_the_mover_and_the_value_for_the_first_player(show):
    text = show("XX./OO./..X")
    assert "3x3 after 5 moves: O to move." in text
    assert "   X  X W3       0  1  2\n   O  O W1       3  4  5\n  L2 L2  X       6  7  8\n" in text
    assert "For O, under best play" in text
    assert "-1 for X, the first player: O wins" in text


def test_a_finished_game_has_no_moves(show):
    text = show("XXXOO....", "--game", "3x3-misere")
    assert "O has won." in text and "Making a line loses." in text
    assert "best first" not in text


def test_notakto_names_players_and_not_marks(show):
    assert "Moves for the second player" in show("X........", "--game", "3x3-notakto")


def test_what_is_unsettled_is_said(show):
    text = show("--game", "super3", "--moves", "40", "--first-cell", "0", "--nodes", "1e4")
    assert "O to move. The move must go in field 4" in text
    assert "? is not settled" in text
    assert "Not settled:\n  Value: search found no proof" in text


def test_json_is_the_probe(show, dataset):
    assert json.loads(show("4", "0", "8", "--format", "json")) == dataset.probe("O...X...X")


def test_csv_has_a_row_for_each_move(show):
    rows = list(csv.DictReader(show("X.O.X....", "--format", "csv").splitlines()))
    assert [(row["cell"], row["keeps_value"]) for row in rows[:2]] == [
        ("8", "true"),
        ("1", "false"),
    ]
    assert len(rows) == 6
    assert show("XXXOO....", "--format", "csv").strip() == ",".join(rows[0])


def test_a_board_may_start_with_a_dash(show):
    assert "....X...." in show("--", "----X----")


@pytest.mark.parametrize(
    "name",
    [
        "1x5k3",
        "3x4k3",
        "15x15k5",
        "2x3x4k2",
        "6x6x6",
        "ultimate",
        "super3x3x3",
        "3x3-notakto-x7",
        None,
    ],
)
def test_every_cell_is_drawn_once_in_the_place_of_its_number(name):
    game = parse_game(name) if name else own_game("mine", 23, [[0, 1]])
    lines = view_of(game).draw([f"#{cell}" for cell in range(game.cells)])
    words = [
        word
        for line in lines
        if "layer" not in line and "board" not in line
        for word in line.split()
    ]
    labels = [int(word[1:]) for word in words if word.startswith("#")]
    assert sorted(labels) == list(range(game.cells))
    assert labels == [int(word) for word in words if word.isdecimal()]
    assert max(map(len, lines)) <= PAGE_WIDTH


def test_a_drawn_board_on_standard_input(data):
    drawn = " X |   | O \r\n---+---+---\r\n   | X |   \r\n---+---+---\r\n   |   |   \r\n"
    assert "X.O.X...." in noughts("show", "-", "--data", data, stdin=drawn).stdout


def test_an_unreachable_board_is_one_message(data):
    assert "both players have a line" in refusal("show", "XXXOOO...", "--data", data)


def test_the_line_is_best_play_to_the_end(show, dataset):
    line = json.loads(show("XO.......", "--line", "--format", "json"))["line"]
    left = [dataset.probe(step["next_board"])["plies_left"] for step in line]
    assert left == [4, 3, 2, 1, 0]
    assert "Best play" in show("XO.......", "--line")


def test_no_dataset_is_needed(tmp_path):
    text = noughts("show", "--game", "4x4k3", "--line", "--format", "json", cwd=tmp_path).stdout
    answer = json.loads(text)
    assert (answer["value"], answer["plies_left"], len(answer["line"])) == (1, 5, 5)


def test_nodes_overrules_the_limit(show):
    arguments = "--game", "5x6k4", "--format", "json", "--nodes"
    assert [json.loads(show(*arguments, n))["value"] for n in ("100", "100000")] == [None, 1]


def test_sampled_odds_stand_apart_from_exact_ones(show, dataset):
    answer = dataset.probe(game="super3", moves=[40], first_cell=0, nodes=10)
    query = (
        "select first_wins / games_played from sampled_openings where game = 'super3' and"
        " first_move = 40"
    )
    [(stored,)], sampled = dataset.sql(query).fetchall(), answer["sampled"]
    assert sampled["first_wins"] / sampled["games_played"] == pytest.approx(stored, abs=0.06)
    assert answer["p_first"] is None
    assert "sampled" in show("--game", "super3", "--nodes", "10")
