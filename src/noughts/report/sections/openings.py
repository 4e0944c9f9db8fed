"""What each first move is worth. Moves that a symmetry makes equal are taken together."""

from dataclasses import dataclass
from itertools import combinations
from math import sqrt

from duckdb import DuckDBPyConnection as Connection

from noughts.games.game import Game
from noughts.report.boards import draw_squares, placement_of
from noughts.report.figure import Figure
from noughts.report.reader import Row, read
from noughts.report.svg import COLOURS, INK, LEAST_TEXT, MUTED, TEXT_ON, TOP, WASH, Panel
from noughts.report.wording import counted, game_name, listed
from noughts.text.wording import WEIGHTING_NAMES, percent
from noughts.views.families import view_of

_OPENINGS = """
    with tiles (player, weighting, move, wins, losses, games_sampled) as (
        select 'first', weighting, first_move, first_share, second_share, null
        from openings
        where game = $game{more}
    )
    select player, weighting, name as move, wins, losses, games_sampled
    from tiles
    join (from move_names where game = $game) using (move)
    order by player, weighting desc, tiles.move"""
_AND_SAMPLED = """
        union all
        -- Each list holds first moves that a symmetry makes equal, so their samples are pooled.
        select
            'first', 'random_play', unnest(moves), sum(first_wins) / sum(games_played),
            sum(second_wins) / sum(games_played), sum(games_played)::bigint
        from sampled_openings
        join (select unnest({kinds}) as moves) on list_contains(moves, first_move)
        where game = $game
        group by moves"""
_AND_LISTED = """
        union all
        -- Where play can repeat, the odds have no fraction, and only `positions` has them.
        select 'first', 'random_play', cell, opened.p_first, opened.p_second, null
        from (from positions where game = $game and ply = 0)
        join moves using (game, board, sent_to, state)
        join (from positions where game = $game and ply <= 1) as opened
            on (opened.board, opened.sent_to, opened.state)
                = (next_board, next_sent_to, next_state)"""
_ODDS_ARE_IN = """
    select
        exists (from openings where game = $game and weighting = 'random_play') as openings,
        exists (from moves where game = $game) and exists (
            from positions where game = $game and ply = 0 and p_first is not null
        ) as positions"""
_AND_REPLIES = """
        union all
        select 'second', 'random_play', second_move, second_share, first_share, null
        from second_openings
        where game = $game"""
_VERDICTS = {1: ("first", "wins"), 0: ("draw", "draws"), -1: ("second", "loses")}
_MOST_NAMED = 4
_STEPS_OF_SCALE = 5

Moves = tuple[int, ...]


@dataclass(frozen=True)
class Tile:
    words: str
    outcome: str  # This gives its colour.
    opacity: float = 1


def first_moves(connection: Connection, game: Game) -> Figure | None:
    classes, panels, sentences = game.symmetry.openings(), list[Panel](), list[str]()
    [source], more = read(connection, _ODDS_ARE_IN, game.name).rows, ""
    if not source["openings"]:
        kinds = list(map(list, classes))
        more = _AND_LISTED if source["positions"] else _AND_SAMPLED.format(kinds=kinds)
    query = _OPENINGS.format(more=more + _AND_REPLIES * game.moves_are_cells)
    result = read(connection, query, game.name)
    for (player, weighting), group in result.by("player", "weighting").items():
        rows = {game.move_names.index(row["move"]): row for row in group}
        shares = {move: row["wins"] for move, row in rows.items()}
        heading, tiles = WEIGHTING_NAMES[weighting], _shaded(shares, player)
        subheading = f"The {player} player's wins, by their first move"
        if player == "second":
            heading = "Replying at random"
        elif weighting == "best_play":
            values = {move: round(row["wins"] - row["losses"]) for move, row in rows.items()}
            tiles = {move: Tile(*_VERDICTS[value][::-1]) for move, value in values.items()}
            subheading = "What each first move does for its player"
            sentences.append(_perfect(game, classes, values))
        elif group[0]["games_sampled"]:
            subheading = "The first player's wins, sampled"
            sentences.append(_in_a_sample(game, classes, rows))
        elif weighting == "random_play":
            sentences.append(_at_random(game, classes, shares))
        panels.append(tiled(Panel(heading, subheading), game, tiles, classes))
    if not panels:
        return None
    title = f"Where to start on {game_name(game.name)}"
    caption = " ".join(sentences) + placement_of(game).remark
    return Figure(f"openings-{game.name}", title, caption, panels, result, legend={})


def _named(game: Game, classes: list[Moves]) -> str:
    """Name the moves by their kind where the game has a word for it, and otherwise list them."""
    moves = sorted(move for alike in classes for move in alike)
    kinds = view_of(game).kinds_of_move()
    for phrases in (*combinations(kinds, 1), *combinations(kinds, 2)):
        if set(moves) == set[int]().union(*(kinds[phrase] for phrase in phrases)):
            return listed(phrases, "or")
    if len(moves) <= (_MOST_NAMED if game.columns else 2):
        return listed(list(map(view_of(game).move_in_words, moves)), "or")
    if len(others := sorted({*game.legal_moves(game.start)} - {*moves})) in (1, 2):
        return f"any move but {listed(list(map(view_of(game).move_in_words, others)))}"
    names = [view_of(game).move_in_words(alike[0]) for alike in classes[:_MOST_NAMED]]
    if len(classes) > _MOST_NAMED:
        names.append(counted(len(moves) - len(names), "other"))
    elif len(moves) > len(classes):
        names.append(f"a move symmetric to {'it' if len(names) == 1 else 'these'}")
    return listed(names, "or")


def _at_random(game: Game, classes: list[Moves], shares: dict[int, float]) -> str:
    high, low = max(shares.values()), min(shares.values())
    if high == low:
        return f"At random every first move wins {percent(high, 2)} of games."
    best = [moves for moves in classes if shares.get(moves[0]) == high]
    return (
        f"The best first move at random is {_named(game, best)}: it wins {percent(high, 2)} of"
        f" games, and the worst wins {percent(low, 2)}."
    )


def _in_a_sample(game: Game, classes: list[Moves], rows: dict[int, Row]) -> str:
    # The margin is that of an even chance, which is the widest.
    estimates = {
        moves: (row["wins"], 0.98 / sqrt(row["games_sampled"]))
        for moves in classes
        if (row := rows.get(moves[0]))
    }
    best = max(estimates, key=estimates.__getitem__)
    high, margin = estimates[best]
    rivals = sum(share + reach >= high - margin for share, reach in estimates.values()) > 1
    return (
        f"In a sample of random games, with equal moves pooled, the best first move was"
        f" {_named(game, [best])}: it won {percent(high)}, give or take {100 * margin:.1f} points."
    ) + " The sample is too small to be sure that it is best." * rivals


def _perfect(game: Game, classes: list[Moves], values: dict[int, int]) -> str:
    top = max(values.values())
    best = [moves for moves in classes if values.get(moves[0]) == top]
    if len(best) == len(classes):
        return f"With perfect play every first move {_VERDICTS[top][1]}."
    unsettled = any(moves[0] not in values for moves in classes)
    rest = "The blank moves are not settled." if unsettled else "Every other move does worse."
    return (
        f"Playing perfectly, the first player {_VERDICTS[top][1]} with {_named(game, best)}. {rest}"
    )


def _shaded(shares: dict[int, float], player: str) -> dict[int, Tile]:
    """Middle shades suit neither dark nor light text, so only the best moves are in full colour."""
    low, high = min(shares.values()), max(shares.values())
    return {
        move: Tile(
            percent(share), player, 1 if share == high else 0.1 + 0.4 * (share - low) / (high - low)
        )
        for move, share in shares.items()
    }


def tiled(panel: Panel, game: Game, tiles: dict[int, Tile], classes: list[Moves]) -> Panel:
    """Draw the tiles on the board. Where moves are not cells, list one move of each class."""
    if not game.moves_are_cells:
        shown = [moves[0] for moves in classes if moves[0] in tiles]
        for place, move in enumerate(shown):
            x, y = place % 3 * 114, TOP + place // 3 * 40
            _draw(panel, (x, y, 112, 38), tiles[move], f"{game.move_names[move]}: ", "")
        panel.height = TOP + 40 * ((len(shown) + 2) // 3)
        return panel
    placement = placement_of(game)
    side = placement.side
    panel.height, corners = TOP + side * placement.rows, placement.corners(0, TOP, side)
    draw_squares(panel, [at for cell, at in enumerate(corners) if cell not in tiles], side, WASH)
    for cell, tile in tiles.items():
        size = side - min(2, side / 16)
        _draw(panel, (*corners[cell], size, size), tile, "", f"Cell {cell}: {tile.words}")
    if tiles and not _text_size(side - min(2, side / 16)):
        _add_scale(panel, tiles)
    return panel


def _add_scale(panel: Panel, tiles: dict[int, Tile]) -> None:
    """Say what the colours mean, for cells that are too small to hold their words."""
    shades = sorted(dict.fromkeys(tiles.values()), key=lambda tile: (tile.opacity, tile.outcome))
    places = (step * (len(shades) - 1) // (_STEPS_OF_SCALE - 1) for step in range(_STEPS_OF_SCALE))
    panel.text(0, panel.height + 25, "Scale", fill=MUTED)
    for step, place in enumerate(dict.fromkeys(places)):
        _draw(panel, (50 + 58 * step, panel.height + 8, 56, 26), shades[place], "", "")
    panel.height += 34


def _text_size(width: float) -> float:
    """Return the size of the words on so wide a tile, or 0 if they could not be read."""
    size = min(15, width / 3.1)
    return size if size >= LEAST_TEXT else 0


def _draw(panel: Panel, box: tuple[float, ...], tile: Tile, name: str, tip: str) -> None:
    x, y, width, height = box
    place = {"x": x, "y": y, "width": width, "height": height}
    panel.add("rect", tip, fill=COLOURS[tile.outcome], fill_opacity=tile.opacity, **place)
    if size := _text_size(width):
        colour = TEXT_ON[tile.outcome] if tile.opacity == 1 else INK
        middle = x + width / 2, y + height / 2 + size / 3
        panel.text(*middle, name + tile.words, "middle", size, fill=colour)
