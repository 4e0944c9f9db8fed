"""What an agent's sampled games show in one seat: its results, its moves, and its faults."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from noughts.evaluate.faults import Fault, fault_schema, faulty_moves, remedies
from noughts.evaluate.result import Blunder
from noughts.evaluate.sampling import Round
from noughts.games.rules import OUTCOMES
from noughts.runtime.arrays import Array, distinct
from noughts.solvers.batches.scores import UNKNOWN
from noughts.tablebase.choices import Choices
from noughts.tablebase.oracle import Oracle
from noughts.text.intervals import with_interval

MOST_FAULTS = 100_000  # No more positions than this are listed, so that memory does not grow.


class _Share:
    """A share of moves. Those of one game are alike, so the interval is from the games' spread."""

    def __init__(self) -> None:
        self.good = 0
        self.graded = 0
        self._by_chance = 0.0
        self._products = np.zeros((2, 2))

    def add(self, games: Array, is_graded: Array, is_good: Array, by_chance: Array) -> None:
        counts = np.array([np.bincount(games, is_good & is_graded), np.bincount(games, is_graded)])
        self._products += counts @ counts.T
        self.good += int(counts[0].sum())
        self.graded += int(counts[1].sum())
        self._by_chance += float(by_chance[is_graded].sum())

    def columns(self, name: str) -> dict[str, float | None]:
        share = self.good / max(self.graded, 1)
        trials = float(self.graded)
        spread = np.array([1, -share]) @ self._products @ [1, -share]
        if spread > 1e-9:
            trials = min(trials, share * (1 - share) * self.graded**2 / spread)
        by_chance = self._by_chance / self.graded if self.graded else None
        interval = with_interval(f"{name}_share", share * trials, trials)
        return interval | {f"{name}_by_chance": by_chance}


class _GradedMoves(NamedTuple):
    """The agent's moves in a round. The arrays have an entry for each."""

    choices: Choices  # It has each position once.
    games: Array
    plies: Array
    positions: Array  # These are places among the positions of `choices`.
    chosen: Array  # These are places among its moves.


@dataclass
class _Sighting:
    columns: dict[str, Any]
    games_against_random: int = 0
    last_game: int | None = None


class Record:
    def __init__(self, oracle: Oracle, seat: int) -> None:
        self.seat = seat
        self.kept = _Share()
        self.shortest_loss: list[int] | None = None
        self.earliest_blunder: Blunder | None = None
        self._oracle = oracle
        self._moves = 0
        self._quickest = _Share()
        self._results = defaultdict[str, Counter[int]](Counter)
        self._sightings: dict[Fault, dict[Any, _Sighting]] = {fault: {} for fault in Fault}

    def add(self, opponent: str, played: Round) -> None:
        earlier_games = self._results[opponent].total()
        self._results[opponent].update(played.outcomes.tolist())
        lost = [played.games[game] for game in np.flatnonzero(played.outcomes == 1 - self.seat)]
        self.shortest_loss = min(filter(None, [self.shortest_loss, *lost]), key=len, default=None)
        if not played.agents_moves:
            return
        graded = self._graded(played)
        choices = graded.choices
        self._moves += len(graded.chosen)
        _add_to(self.kept, graded, choices.unsettled, choices.keeps_value)
        _add_to(self._quickest, graded, choices.quickest == UNKNOWN, choices.quickest == 1)
        self._note_earliest_blunder(graded, played)
        for fault in Fault:
            self._note_faults(fault, graded, earlier_games, opponent == "random")

    def odds(self, opponent: str) -> dict[str, Any]:
        results = self._results[opponent]
        row: dict[str, Any] = {"games_played": results.total()}
        for outcome, name in enumerate(OUTCOMES):
            row |= with_interval(f"p_{name}", results[outcome], results.total())
        return row

    def moves_row(self) -> dict[str, Any]:
        return {
            "seat": OUTCOMES[self.seat],
            "moves": self._moves,
            **self.kept.columns("kept"),
            **self._quickest.columns("quickest"),
            "ungraded_share": 1 - self.kept.graded / self._moves if self._moves else None,
        }

    def rows(self, fault: Fault) -> pl.DataFrame:
        """List the faults of a kind. `chance` is their share of the games against random."""
        sightings = self._sightings[fault]
        positions = self._oracle.keys.positions(np.array(list(sightings), self._oracle.start.dtype))
        games = self._results["random"].total()
        rows = [
            {"seat": OUTCOMES[self.seat], "games_played": games}
            | position._asdict()
            | sighting.columns
            | with_interval("chance", sighting.games_against_random, games)
            for position, sighting in zip(positions, sightings.values(), strict=True)
        ]
        schema = fault_schema(self._oracle.game, fault)
        return pl.DataFrame([{name: row.get(name) for name in schema} for row in rows], schema)

    def _graded(self, played: Round) -> _GradedMoves:
        games, plies, keys, moves = map(np.array, zip(*played.agents_moves, strict=True))
        keys, positions = distinct(keys.astype(self._oracle.start.dtype))
        legal = played.legal_moves(keys)
        choices = self._oracle.choices(legal, doing="the agent's moves")
        width = self._oracle.game.move_count
        chosen = (legal.parents * width + legal.moves).searchsorted(positions * width + moves)
        return _GradedMoves(choices, games, plies, positions, chosen)

    def _note_earliest_blunder(self, graded: _GradedMoves, played: Round) -> None:
        choices, legal = graded.choices, graded.choices.legal
        has_remedy = legal.count(choices.keeps_value)[graded.positions] > 0
        blunders = np.flatnonzero(faulty_moves(choices, Fault.BLUNDER)[graded.chosen] & has_remedy)
        if not len(blunders):
            return
        earliest = blunders[graded.plies[blunders].argmin()]
        ply = graded.plies[earliest]
        if self.earliest_blunder is None or ply < len(self.earliest_blunder.moves_before):
            game = played.games[graded.games[earliest]]
            is_right = choices.keeps_value & (legal.parents == graded.positions[earliest])
            self.earliest_blunder = Blunder(game[:ply], game[ply], legal.moves[is_right].tolist())

    def _note_faults(
        self, fault: Fault, graded: _GradedMoves, earlier_games: int, is_against_random: bool
    ) -> None:
        legal = graded.choices.legal
        sightings = self._sightings[fault]
        right = pl.DataFrame(remedies(graded.choices, fault))
        for place in np.flatnonzero(faulty_moves(graded.choices, fault)[graded.chosen]):
            position = int(graded.positions[place])
            key = legal.keys[position]
            if key not in sightings:
                if len(sightings) == MOST_FAULTS:
                    continue
                cell = int(legal.moves[graded.chosen[place]])
                sightings[key] = _Sighting({"cell": cell, **right.row(position, named=True)})
            # Where play can repeat, a game counts once however often it comes to the position.
            game = earlier_games + graded.games[place]
            if is_against_random and sightings[key].last_game != game:
                sightings[key].games_against_random += 1
                sightings[key].last_game = game


def _add_to(share: _Share, graded: _GradedMoves, is_open: Array, is_good: Array) -> None:
    """Count the moves of positions in which no move is open.

    Counting a move whose rivals are open would favour the kind of move that is easy to prove.
    """
    legal = graded.choices.legal
    is_graded = legal.count(is_open)[graded.positions] == 0
    by_chance = (legal.count(is_good) / legal.counts)[graded.positions]
    share.add(graded.games, is_graded, is_good[graded.chosen], by_chance)
