"""The proof of a first-player win, written out and replayed by an independent checker."""

from pathlib import Path

import pyarrow.parquet as pq

from noughts.errors import NoughtsError
from noughts.games.lines import LineGame
from noughts.methods.method import Cost, StepSettings, switched_off, write_status
from noughts.methods.search import Search
from noughts.schema.proved import AUTOMORPHISMS, STRATEGIES
from noughts.solvers.search.automorphisms import automorphisms
from noughts.store.parquet import write_rows
from noughts.store.strategy_check import fault_in

EFFORT = 4  # It multiplies limits.nodes, since a short proof is harder to find than any proof.


class Strategy(Search):
    name = "strategy"
    reads = ("searched_values",)
    writes = ("strategies", "automorphisms")

    def past_limit(self) -> str | None:
        return super().past_limit() or switched_off("strategy_rows", self.limits.strategy_rows)

    def step_settings(self) -> StepSettings:
        return {"nodes": self.limits.nodes, "strategy_rows": self.limits.strategy_rows}

    def cost(self, step: str, part: str) -> Cost:
        cost = super().cost(step, part)
        return cost._replace(seconds=EFFORT * cost.seconds)


def strategy(
    game: LineGame,
    nodes: int,
    strategy_rows: int,
    values: list[Path],
    moves: Path,
    group: Path,
    status: Path,
) -> None:
    from noughts.solvers.search.strategy import PastLimit, winning_strategy  # It loads Numba.

    found, images, reason = dict[str, int](), [], "the first player has no forced win"
    searched = pq.read_table(values, columns=["first_move", "value"]).to_pylist()
    if not searched:
        reason = "search gave up before it found the game's value"
    elif {"first_move": None, "value": 1} in searched:
        try:
            found = winning_strategy(game, EFFORT * nodes, strategy_rows)
        except PastLimit as error:
            limit = nodes if str(error) == "nodes" else strategy_rows
            reason = f"the proof was not written out; limits.{error} is {limit:,}"
        else:
            images = automorphisms(game)
            reason = f"{len(found):,} {'position' if len(found) == 1 else 'positions'}, checked"
            if fault := fault_in(found, game.lines, images):
                raise NoughtsError(f"{game.name}: the strategy is wrong: {fault}")
    rows = [{"board": board, "cell": cell} for board, cell in sorted(found.items())]
    write_rows(STRATEGIES, moves, rows, game.name)
    rows = [{"automorphism": number, "images": own} for number, own in enumerate(images)]
    write_rows(AUTOMORPHISMS, group, rows, game.name)
    write_status(status, game, Strategy.name, bool(images), reason)
