"""The odds of an agent whose answers vary, from games that it plays."""

from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from noughts.evaluate.agent import Agent
from noughts.games.rules import DRAW, IN_PLAY, OUTCOMES
from noughts.solvers.arrays import Array
from noughts.solvers.policies import urgencies
from noughts.solvers.referee import Fork, Referee
from noughts.store.columns import position_columns
from noughts.tablebase.lookup import Lookup

_Z = NormalDist().inv_cdf(0.975)


def interval_columns(*names: str) -> dict[str, Any]:
    ends = {f"{name}_ci_{end}": pl.Float64 for name in names for end in ("low", "high")}
    return {"games_played": pl.Int64, **ends}


def _estimate(name: str, count: int, games: int) -> dict[str, Any]:
    """Return a share with Wilson's 95% interval."""
    middle, total = count + _Z**2 / 2, games + _Z**2
    reach = _Z * sqrt(count * (games - count) / games + _Z**2 / 4)
    return {
        name: count / games,
        "games_played": games,
        f"{name}_ci_low": (middle - reach) / total if count else 0.0,
        f"{name}_ci_high": (middle + reach) / total if count < games else 1.0,
    }


class Games(NamedTuple):
    moves: list[list[int]]
    outcomes: Array
    slips: list[tuple[int, int, int]]  # the game, position and move where the agent gave up value

    def odds(self) -> dict[str, Any]:
        row: dict[str, Any] = {}
        for outcome, count in zip(OUTCOMES, np.bincount(self.outcomes, minlength=3), strict=True):
            row |= _estimate(f"p_{outcome}", int(count), len(self.moves))
        return row

    def shortest_loss(self, seat: int) -> list[int] | None:
        lost = (self.moves[game] for game in np.flatnonzero(self.outcomes == 1 - seat))
        return min(lost, key=len, default=None)


class Sampler:
    """An agent may remember the game so far, so one ends before the next begins, but for batches.

    A query for each move would be far too slow, so the best moves of every position are held.
    """

    def __init__(self, lookup: Lookup, agent: Agent, games: int) -> None:
        self._lookup, self._agent, self.game, self.games = lookup, agent, lookup.game, games
        self._referee, self._draws = Referee(self.game), np.random.default_rng(1)
        bits = np.min_scalar_type((1 << self.game.move_count) - 1)
        parts = [
            (keys, choices.fork.sums(choices.keeps_value << choices.fork.moves.astype(bits)))
            for keys, _, choices in lookup.in_play([])
        ]
        keys, best = map(np.concatenate, zip(*parts, strict=True))
        self._keys, self._best = keys[order := keys.argsort(kind="stable")], best[order]

    def play(self, seat: int, opponent: str) -> Games:
        played = Games([[] for _ in range(self.games)], np.full(self.games, DRAW), [])
        size = self._agent.batch or 1
        for first in range(0, self.games, size):
            self._play_out(played, np.arange(first, min(first + size, self.games)), seat, opponent)
        return played

    def _play_out(self, played: Games, games: Array, seat: int, opponent: str) -> None:
        keys = self._lookup.start.repeat(len(games))
        for ply in range(self.game.most_plies):  # Endless play stays a draw.
            fork = self._referee.fork(keys)
            if ply % 2 == seat:  # In every solved game the players take turns.
                chosen = self._drawn(fork, self._agent.weights(keys, fork))
                bad = ~self._keeps_value(keys, fork.moves[chosen])
                played.slips.extend(
                    zip(games[bad], keys[bad], fork.moves[chosen[bad]], strict=True)
                )
            else:
                chosen = self._drawn(fork, self._replies(keys, fork, opponent))
            for game, move in zip(games.tolist(), fork.moves[chosen].tolist(), strict=True):
                played.moves[game].append(move)
            ended = fork.next_status[chosen] < IN_PLAY
            played.outcomes[games[ended]] = fork.next_status[chosen[ended]]
            games, keys = games[~ended], fork.children[chosen[~ended]]
            if not len(games):
                return

    def _replies(self, keys: Array, fork: Fork, opponent: str) -> Array:
        if opponent == "perfect":
            return self._keeps_value(keys[fork.parents], fork.moves)
        if opponent == "tactical":
            urgency = urgencies(self._referee, keys, fork)
            return urgency == np.maximum.reduceat(urgency, fork.starts[:-1])[fork.parents]
        return np.ones(len(fork.moves))

    def _keeps_value(self, keys: Array, moves: Array) -> Array:
        return self._best[self._keys.searchsorted(keys)] >> moves.astype(self._best.dtype) & 1 > 0

    def _drawn(self, fork: Fork, weights: Array) -> Array:
        """Each move waits a random time at the rate of its weight, and the first is chosen."""
        speeds = weights / self._draws.exponential(size=len(weights))
        return np.lexsort((-speeds, fork.parents))[fork.starts[:-1]]

    def blunders(self, seat: int, played: dict[str, Games], walked: pl.DataFrame) -> pl.DataFrame:
        """Add those of the games to the walk's. `chance` is a share of the games against random."""
        slips = pl.DataFrame(
            [(name, *map(int, slip)) for name, games in played.items() for slip in games.slips],
            {"opponent": pl.String, "game": pl.Int64, "key": pl.Int64, "cell": pl.Int32},
            orient="row",
        )
        seen = slips.group_by("key").agg(
            pl.col("cell").mode().min(),
            times=pl.col("game").filter(opponent="random").n_unique(),
        )
        rows = pl.concat(
            [
                self._described(seen["key"].to_numpy()).join(seen, "key"),
                walked.with_columns(times=0),
            ],
            how="diagonal_relaxed",
        ).unique(self.game.position_columns, keep="first")
        estimates = pl.DataFrame(
            [{"times": n} | _estimate("chance", n, self.games) for n in {0, *seen["times"]}]
        )
        return (
            rows.select(*self.game.position_columns, "cell", "best_moves", "times")
            .join(estimates, "times")
            .with_columns(seat=pl.lit(OUTCOMES[seat]), chance_exact=pl.lit(None, pl.String))
            .select(walked.columns)
        )

    def _described(self, wanted: Array) -> pl.DataFrame:
        parts = []
        for keys, _, choices in self._lookup.in_play([]):
            fits = np.isin(keys, wanted)
            columns = position_columns(self._lookup.keys, keys[fits])
            best = choices.of(fits).best_moves()
            parts.append(pl.DataFrame({"key": keys[fits], **columns, "best_moves": best}))
        return pl.concat(parts)
