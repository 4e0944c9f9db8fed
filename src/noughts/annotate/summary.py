"""How well each player played, beside what random play would have scored in their positions."""

from math import gcd, lcm

import numpy as np
import polars as pl

from noughts.annotate.replay import Replay, Verdict
from noughts.games.rules import OUTCOMES
from noughts.solvers.arrays import Array

_CHUNK_GAMES = 20_000
_COUNTS = ("games", "moves", "mistakes", "illegal")


def summary(
    replay: Replay, names: list[str], players: Array | None, complete: bool
) -> pl.DataFrame:
    """`players` has a name's number for each attempt, or a row of them by game for each side.

    Where it is None or -1, the side stands for the player.
    """
    starts, tallies = replay.attempts.written.starts, []
    for first in range(0, len(replay.next), _CHUNK_GAMES):
        games = np.arange(first, min(first + _CHUNK_GAMES, len(replay.next)))
        tried = slice(starts[first], starts[games[-1] + 1])
        owners = np.repeat(games, starts[games + 1] - starts[games])
        who = replay.movers[tried].astype(np.int32)
        if players is not None:
            named = players[tried] if players.ndim == 1 else players[who, owners]
            who = np.where(named >= 0, named + 2, who)
        facts = replay.verdicts[tried], replay.good_choices[tried], replay.choices[tried]
        tallies.append(tally(who, owners, *facts, replay.most_choices))
    return shares(pl.concat(tallies), [*OUTCOMES[:2], *names], replay.most_choices, complete)


def tally(
    players: Array, games: Array, verdicts: Array, good: Array, choices: Array, most_choices: int
) -> pl.DataFrame:
    """By player. `luck` adds up the chances of a good move at random, over a common denominator."""
    common = lcm(*range(1, most_choices + 1))
    weights = pl.Series([0, *(common // n for n in range(1, most_choices + 1))], dtype=pl.Int128)
    facts = {"player": players, "verdict": verdicts, "good": good, "choices": choices}
    verdict, rows = pl.col("verdict"), pl.col("len")
    played = verdict < Verdict.REFUSED.value
    graded = played & (pl.col("good") > 0)
    counts = {
        "moves": graded,
        "mistakes": graded & (verdict == Verdict.MISTAKE.value),
        "illegal": verdict == Verdict.REFUSED.value,
        "no_answer": verdict == Verdict.NO_ANSWER.value,
        "unsettled": played & ~graded,
    }
    return (
        pl.LazyFrame(facts | {"game": games.astype(np.int64) << 32 | players})
        .filter(verdict.is_between(Verdict.KEEPS.value, Verdict.NO_ANSWER.value))
        .with_columns(pl.col("game").is_first_distinct())
        .group_by(facts.keys())
        .agg(pl.len().cast(pl.Int64), games=pl.sum("game").cast(pl.Int64))
        .select(
            "player",
            "games",
            **{name: rows * test for name, test in counts.items()},
            luck=pl.lit(weights).gather("choices") * (rows * pl.col("good") * played),
        )
        .collect()
    )


def shares(
    tallies: pl.DataFrame,
    names: list[str],
    most_choices: int,
    complete: bool,
    are_answers: bool = False,
) -> pl.DataFrame:
    """Answers also get `right_share`, in which an illegal one or none counts as wrong."""
    totals = (
        tallies.with_columns(player=pl.Series(names)[tallies["player"]]).group_by("player").sum()
    )
    moves, common = pl.col("moves"), pl.lit(lcm(*range(1, most_choices + 1)), pl.Int128)
    fractions = {
        "kept_share": (moves - pl.col("mistakes"), moves),
        "random_share": (pl.col("luck"), moves * common),
    }
    if are_answers:
        fractions["right_share"] = (
            moves - pl.col("mistakes"),
            moves + pl.col("illegal") + pl.col("no_answer"),
        )
    for name, (above, below) in fractions.items():
        totals = totals.with_columns(above=above, below=below)
        pairs = totals.select("above", "below").unique().filter(pl.col("below") > 0)
        figures = [
            (a / b, f"{a // gcd(a, b)}/{b // gcd(a, b)}".removesuffix("/1"))
            for a, b in pairs.iter_rows()
        ]
        schema = {name: pl.Float64, f"{name}_exact": pl.String}
        totals = totals.join(
            pairs.hstack(pl.DataFrame(figures, schema, orient="row")), ["above", "below"], "left"
        )
    rows = totals.sort("player").select(
        "player",
        *_COUNTS,
        *fractions,
        *(f"{name}_exact" for name in fractions),
        *["unsettled"] * (not complete),
        *["no_answer"] * are_answers,
    )
    return rows.rename({"games": "answers"} if are_answers else {})
