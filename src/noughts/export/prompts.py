"""A position as a puzzle in words."""

import re
from functools import partial

import polars as pl

from noughts.games.game import Game
from noughts.views.families import view_of
from noughts.views.view import STAND_IN


def prompts(game: Game, tells_depth: bool) -> pl.Expr:
    """Return the column `prompt` for rows of positions."""
    picture = "\n".join(
        map(str.rstrip, view_of(game).draw([chr(STAND_IN + c) for c in range(game.cells)]))
    )
    drawn = [
        pl.col("board").str.slice(ord(part) - STAND_IN, 1) if at % 2 else pl.lit(part)
        for at, part in enumerate(re.split("([\ue000-\uf8ff])", picture))
    ]
    side = pl.col("to_move").replace({"first": "X", "second": "O"})
    memory = [
        pl.col(name).map_batches(partial(_memories_in_words, game), pl.String)
        for name in game.position_columns[1:]
    ]
    if tells_depth:
        moves = pl.when(pl.col("win_in") == 1).then(pl.lit("move")).otherwise(pl.lit("moves"))
        task = pl.format("You can force a win in {} {}. Which move wins?", "win_in", moves)
    else:
        tasks = {1: "Which move wins?", 0: "Which move draws?"}
        task = pl.col("mover_value").replace_strict(tasks, return_dtype=pl.String)
    return pl.concat_str(
        pl.lit(f"{view_of(game).in_words} Here are the board and the numbers of its cells:\n\n"),
        *drawn,
        pl.format("\n\nYou are {}, and it is your move.", side)
        if game.marks_name_players
        else pl.lit("\n\nIt is your move."),
        *memory,
        pl.lit(" "),
        task,
        pl.lit(f' End your reply with "Answer:" and {view_of(game).move_form}.'),
    ).alias("prompt")


def _memories_in_words(game: Game, column: pl.Series) -> pl.Series:
    positions = {memory: game.start._replace(**{column.name: memory}) for memory in column.unique()}
    words = {
        memory: f" {view_of(game).memory_in_words(position)}".rstrip()
        for memory, position in positions.items()
    }
    return column.replace_strict(words, return_dtype=pl.String).cast(pl.String)  # It may be empty.
