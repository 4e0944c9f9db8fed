"""The legal moves of a solved game: all of them if it is small, and always the first two plies'."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from noughts.games.game import Game, Trait
from noughts.methods.cycles import is_solved
from noughts.methods.method import Cost, Method, write_status
from noughts.schema.solved import MOVES
from noughts.schema.working import EARLY_MOVES
from noughts.solvers.keys import Keys
from noughts.solvers.referee import Referee
from noughts.store.columns import keys_in
from noughts.store.parquet import write_table

MOST_POSITIONS = 1_000_000


class Moves(Method):
    name = "moves"
    reports = True

    def past_limit(self) -> str | None:
        return None if is_solved(self.game, self.settings) else "the game is not solved"

    def cost(self, step: str, part: str) -> Cost:
        return Cost(memory=700 * min(self.game.most_positions, MOST_POSITIONS))


def moves(game: Game, positions: list[Path], moves: Path, early_moves: Path, status: Path) -> None:
    count = sum(pq.read_metadata(file).num_rows for file in positions)
    # In a larger game `moves_from` stands in, if the boards alone tell the moves.
    is_small = count <= MOST_POSITIONS or Trait.ADDED_MARK_IS_A_MOVE not in game.traits
    solved = pq.read_table(
        positions,
        columns=["game", "board", "sent_to", "state", "ply", "value", "plies_left"],
        filters=None if is_small else [("ply", "<=", 2)],
    )
    keys = keys_in(solved, Keys(game))
    solved, keys = solved.take(keys.argsort()), np.sort(keys)
    fork = Referee(game).fork(keys)
    places = fork.places_in(keys)
    known = slice(None) if is_small else places >= 0
    before, after = solved.take(fork.parents[known]), solved.take(places[known])
    rows = pa.table(
        {name: before[name] for name in ("game", "board", "sent_to", "state", "ply")}
        | {"cell": fork.moves[known].astype(np.int32)}
        | {f"next_{name}": after[name] for name in ("board", "sent_to", "state")}
        | {name: after[name] for name in ("value", "plies_left")}
        | {"keeps_value": before["value"].to_numpy() == after["value"].to_numpy()}
    )
    write_table(MOVES, moves, rows if is_small else rows[:0])
    write_table(EARLY_MOVES, early_moves, rows.filter(rows["ply"].to_numpy() < 2))
    reason = f"{count:,} positions, and moves are stored for up to {MOST_POSITIONS:,}"
    write_status(status, game, Moves.name, is_small, reason)
