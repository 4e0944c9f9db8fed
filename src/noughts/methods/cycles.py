"""`positions` for a game in which play can repeat. Counts of sequences and exact odds are NULL."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from noughts.games.game import Game, Trait
from noughts.methods.method import Cost, Method, too_many
from noughts.methods.positions import Positions
from noughts.methods.settings import Settings
from noughts.schema.solved import POSITIONS
from noughts.solvers.cycles import ENDLESS, solve_cycles
from noughts.solvers.keys import Keys
from noughts.store.columns import constant_column, position_columns, status_columns
from noughts.store.parquet import arrow_schema, write_table

MOST_POSITIONS = 2_000_000


def can_be_solved(game: Game) -> bool:
    return Trait.NO_REPEATS not in game.traits and game.most_positions <= MOST_POSITIONS


class Cycles(Method):
    name = "cycles"

    def past_limit(self) -> str | None:
        if Trait.NO_REPEATS in self.game.traits:
            return "play cannot repeat a position"
        most = self.game.most_positions
        limit = f"up to {most:,} positions; cycles are solved for up to {MOST_POSITIONS:,}"
        fault = too_many(self.game, "positions", most, self.limits.positions)
        return fault or (None if can_be_solved(self.game) else limit)

    def account(self) -> str:
        return "within limits.positions"

    def cost(self, step: str, part: str) -> Cost:
        return Cost(memory=600 * self.game.most_positions, seconds=self.game.most_positions / 3e4)


def is_solved(game: Game, settings: Settings) -> bool:
    return any(not method(game, settings).declined() for method in (Positions, Cycles))


def cycles(game: Game, positions: Path) -> None:
    graph, keys = solve_cycles(game), Keys(game)
    images = np.array([keys.moved(graph.keys, symmetry) for symmetry in game.symmetries])
    rows = len(graph.keys)
    columns = {field.name: pa.nulls(rows, field.type) for field in arrow_schema(POSITIONS)} | {
        "game": constant_column(game.name, rows),
        "ply": graph.plies.astype(np.int32),
        **status_columns(graph.status),
        "orbit_size": (len(images) // (images == graph.keys).sum(axis=0)).astype(np.int32),
        "value": graph.values.astype(np.int32),
        "plies_left": pa.array(graph.plies_left, pa.int32(), mask=graph.plies_left == ENDLESS),
        **position_columns(keys, graph.keys),
        **position_columns(keys, images.max(axis=0), "canonical_"),
    }
    write_table(POSITIONS, positions, pa.table(columns).take(graph.plies.argsort(kind="stable")))
