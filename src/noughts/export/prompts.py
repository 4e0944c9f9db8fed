"""A position as a puzzle in words."""

import re

import polars as pl

from noughts.games.game import STAND_IN, Game
from noughts.wording import counted


def prompts(game: Game, win_in: int | None) -> pl.Expr:
    """On rows of positions."""
    picture = "\n".join(map(str.rstrip, game.draw([chr(STAND_IN + c) for c in range(game.cells)])))
    drawn = [
        pl.col("board").str.slice(ord(part) - STAND_IN, 1) if at % 2 else pl.lit(part)
        for at, part in enumerate(re.split("([\ue000-\uf8ff])", picture))
    ]
    side = pl.col("to_move").replace({"first": "X", "second": "O"})
    memory = []
    if game.sends:
        field = pl.format(" You must move in field {}, counting row by row from 0.", "sent_to")
        free = pl.lit(" You may move in any open field.")
        memory.append(pl.when(pl.col("sent_to") >= 0).then(field).otherwise(free))
    if game.notes:
        ages = pl.format(" The marked cells, oldest first, are: {}.", "state")
        memory.append(pl.when(pl.col("state") != "").then(ages).otherwise(pl.lit("")))
    if win_in:
        task = pl.lit(f"You can force a win in {counted(win_in, 'move')}. Which move wins?")
    else:
        tasks = {1: "Which move wins?", 0: "Which move draws?"}
        task = pl.col("mover_value").replace_strict(tasks, return_dtype=pl.String)
    form = "the number of its cell"
    if not game.moves_are_cells:
        form = f"the mark, X or O, followed by {form}"  # An example could be the answer.
    return pl.concat_str(
        pl.lit(f"{game.in_words} Here are the board and the numbers of its cells:\n\n"),
        *drawn,
        pl.format("\n\nYou are {}, and it is your move.", side)
        if game.marks_name_players
        else pl.lit("\n\nIt is your move."),
        *memory,
        pl.lit(" "),
        task,
        pl.lit(f" Answer with {form}."),
    )
