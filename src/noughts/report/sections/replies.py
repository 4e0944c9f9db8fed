"""The replies that lose, for one first move of each kind."""

from duckdb import DuckDBPyConnection as Connection

from noughts.games.game import Game
from noughts.report.boards import draw_mark, placement_of
from noughts.report.figure import Figure
from noughts.report.reader import Row, read
from noughts.report.sections.openings import Tile, tiled
from noughts.report.svg import TOP, Panel
from noughts.report.wording import game_name
from noughts.views.families import view_of

_REPLIES = """
    with verdicts as (
        select game, first_move, unnest(losing_cells) as move, 'loses' as verdict from reply_losses
        union all
        select game, first_move, unnest(drawing_cells), 'draws' from reply_losses
        union all
        select game, first_move, unnest(winning_cells), 'wins' from reply_losses
    )
    select openings.name as first_move, replies.name as reply, verdict
    from verdicts
    join move_names as replies using (game, move)
    join move_names as openings on (openings.game, openings.move) = (verdicts.game, first_move)
    -- These are one first move of each kind.
    where verdicts.game = $game and list_contains({}, openings.move)
    order by openings.move, replies.move"""
_WINNERS = {"loses": "first", "draws": "draw", "wins": "second"}


def replies(connection: Connection, game: Game) -> Figure | None:
    kinds = [moves[0] for moves in game.symmetry.openings()]
    result = read(connection, _REPLIES.format(kinds), game.name)
    panels = [_panel(game, rows) for rows in result.by("first_move").values()]
    if not panels:
        return None
    caption = (
        "Each tile says what that reply does for the second player, if both then play perfectly."
        " First moves that are the same under symmetry are shown once."
        + " The others are not settled." * (len(panels) < len(kinds))
        + placement_of(game).remark
    )
    title = f"The replies that lose on {game_name(game.name)}"
    return Figure(f"replies-{game.name}", title, caption, panels, result)


def _panel(game: Game, rows: list[Row]) -> Panel:
    number = game.move_names.index
    first, losing = number(rows[0]["first_move"]), sum(row["verdict"] == "loses" for row in rows)
    heading = f"{losing} of {len(rows)} replies {'loses' if losing == 1 else 'lose'}"
    tiles = {number(row["reply"]): Tile(row["verdict"], _WINNERS[row["verdict"]]) for row in rows}
    panel = Panel(heading, f"After {view_of(game).move_in_words(first)}")
    tiled(panel, game, tiles, [(move,) for move in tiles])
    if game.moves_are_cells:
        placement = placement_of(game)
        corner = placement.corners(0, TOP, placement.side)[first]
        draw_mark(panel, "X", corner, placement.side * 0.94)
    return panel
