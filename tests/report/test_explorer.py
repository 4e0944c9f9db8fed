from fractions import Fraction

import pytest
from playwright.sync_api import expect

CHILDREN = """
    select cell, next_board, next_sent_to, next_state, child.value, child.plies_left,
        first_sequences, first_numerator, denominator
    from moves
    join (from positions where game = $1) as child
        on (child.board, child.sent_to, child.state) = (next_board, next_sent_to, next_state)
    where moves.game = $1 and moves.board = $2 and moves.sent_to = $3 and moves.state = $4
    order by cell"""
WALK = """(seed) => {
    const steps = [];
    for (let here = play.graph.start; steps.length < 20; ) {
        const moves = play.graph.after(here).sort((a, b) => a.move - b.move);
        seed = (seed * 48271) % 2147483647;
        here = moves[seed % moves.length];
        steps.push([here?.move, moves.map(({ move, board, value, pliesLeft, games, odds }) => [
            move, board, value, pliesLeft, games && `${games[0]}`, odds && `${odds[0]}/${sum(odds)}`
        ])]);
        if (!here) break;
    }
    return steps;
}"""


def board(page):
    page.wait_for_selector("#board button")
    return "".join(
        page.eval_on_selector_all("#board button", "all => all.map(c => c.dataset.mark)")
    )


def press(page, *keys):
    page.wait_for_selector("#board button")
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize(
    "game", ["3x3", "3x4k3-gravity", "super2-notakto", "3x3-wild", "3x3-vanishing", "fano"]
)
def test_the_packed_game_is_the_datasets(visit, dataset, game):
    page = visit(f"#game-{game}")
    start = board(page)
    for seed in (1, 2, 3):
        position = [start, -1, ""]
        for played, shown in page.evaluate(WALK, seed):
            rows = dataset.sql(CHILDREN, [game, *position]).fetchall()
            assert [[*move[:4], move[4] and int(move[4])] for move in shown] == [
                [*row[:2], *row[4:6], "" if row[6] is None else row[6]] for row in rows
            ]
            odds = [Fraction(*row[7:]) if row[8] else "" for row in rows]
            assert [move[5] and Fraction(move[5]) for move in shown] == odds
            position = next((row[1:4] for row in rows if row[0] == played), None)


def test_verdicts_read_as_in_show_and_a_row_plays_its_move(visit):
    page = visit("#game-3x3&moves=0", viewport={"width": 390, "height": 720})
    assert board(page) == "X........"
    rows = [row.split() for row in page.locator("#moves tbody tr").all_inner_texts()]
    assert rows[0] == ["4", "D", "48.57%", "17/35", "37.14%", "13/35", "14.29%", "1/7"]
    assert {row[1] for row in rows[1:]} == {"L6"}
    assert "X wins 48.57%" in page.locator("#board button").nth(4).get_attribute("aria-label")
    page.locator("#moves tbody tr td").first.click()
    assert board(page) == "X...O...."


def test_a_game_by_keyboard_ends_with_its_line_and_its_losing_move(visit):
    page = visit("#game-3x3&verdicts=off")
    press(page, "0", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Space", "2", "u", "8", "3")
    assert board(page) == "XO.XX...O"
    expect(page.locator("#odds")).to_be_hidden()
    assert page.locator("#board b").count() == 0
    press(page, "5", "6", "2")
    assert page.inner_text("#status") == "X played 6. Game over. X wins."
    assert page.inner_text("#turning-point").startswith("The game was lost at move 2: O played 1")
    marked = page.eval_on_selector_all("#board .line", "all => all.map(c => c.ariaLabel)")
    assert marked == [f"Cell {cell}: X, in a line" for cell in (0, 3, 6)]
    page.click("#retry")
    assert board(page) == "X........"
    expect(page.locator("#odds")).to_be_visible()


def test_an_address_opened_afresh_has_the_same_position(visit):
    page = visit("#game-3x3-wild&verdicts=off")
    press(page, "4", "o", "0")
    place = page.url[page.url.index("#") :]
    assert place == "#game-3x3-wild&moves=X4,O0&verdicts=off"
    again = visit(place)
    assert board(again) == "O...X...."
    expect(again.locator("#board")).to_be_in_viewport()


def test_a_bad_address_says_where_play_stops(visit):
    page = visit("#game-3x3&moves=4,4,0&you=nobody&level=x")
    assert board(page) == "....X...."
    assert page.inner_text("#status").startswith("The link's move 4 is not legal")


def test_a_figure_has_an_address_and_its_rows(visit, tmp_path):
    page = visit("#figure-openings-5x5")
    figure = page.locator("#figure-openings-5x5")
    expect(figure).to_be_in_viewport()
    expect(page.locator("#game-3x3")).to_be_hidden()
    with page.expect_download() as download:
        figure.locator("a[download]").first.click()
    assert download.value.path().read_text().startswith("weighting,first_move,first_share")


def test_gravity_is_played_by_column(visit):
    page = visit("#game-3x4k3-gravity")
    press(page, "1")
    page.locator("#board button").nth(1).click()
    assert board(page) == ".....O...X.."


@pytest.mark.parametrize(("level", "first_replies"), [(100, {4}), (0, set(range(1, 9)))])
def test_the_opponent_plays_at_its_level(visit, level, first_replies):
    page = visit(f"#game-3x3&you=first&level={level}")
    board(page)
    replies = page.evaluate(
        """() => {
            let seed = 1;
            Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
            return Array.from({ length: 60 }, () => (undo(), playKey(0), play.line[2].move));
        }"""
    )
    assert set(replies) == first_replies


def test_the_opponent_opens_when_you_play_second(visit):
    page = visit("#game-3x3-misere")
    board(page)
    page.select_option("#seat", "second")
    assert board(page) == "....X...."
    expect(page.locator("#odds")).to_be_hidden()
