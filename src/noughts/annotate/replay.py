"""Playing all the games at once, a ply at a time."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa

from noughts.games.game import Game
from noughts.games.rules import IN_PLAY
from noughts.notation.numbering import OFF_BOARD, UNREADABLE
from noughts.reading.moves import Written
from noughts.solvers.arrays import Array, distinct, spans
from noughts.tablebase.lookup import Choices
from noughts.tablebase.searched import AnyLookup

_ILLEGAL = -1


class Verdict(IntEnum):
    NOT_REACHED = 0
    KEEPS = 1
    MISTAKE = 2
    UNSETTLED = 3
    REFUSED = 4
    NO_ANSWER = 5
    TOO_LATE = 6
    OUT_OF_TURN = 7


PLAYED = [Verdict.KEEPS, Verdict.MISTAKE, Verdict.UNSETTLED]


class Attempts(NamedTuple):
    written: Written
    moves: Array  # They are numbered as by `cell_of`, or are MISSING.
    sides: Array | None  # It says who each attempt is by, where the file does.
    has_gaps: Array  # It says for each game whether its count of turns skips moves.


def meanings(game: Game) -> Array:
    """For each way to write a move, the moves that it can mean, as bits. The last mean none."""
    moves = np.append(1 << np.arange(game.move_count), np.zeros(game.lanes + 3, int))
    for move, column in enumerate(game.columns):
        moves[game.move_count + column] |= 1 << move
    return moves


def why_refused(game: Game) -> pl.Expr:
    """From the columns verdict, cell and taken."""
    verdict, cell = pl.col("verdict"), pl.col("cell")
    return pl.coalesce(
        pl.when(test).then(pl.lit(words))
        for test, words in (
            (verdict == Verdict.TOO_LATE.value, "comes after the end of the game"),
            (verdict == Verdict.OUT_OF_TURN.value, "is made by the player who is not to move"),
            (cell == UNREADABLE, "names no cell"),
            (cell == OFF_BOARD, "is off the board"),
            (cell >= game.move_count, "names a column that is full"),
            (pl.col("taken"), "names a cell that is taken"),
            (pl.lit(True), f"is {game.restriction}"),
        )
    )


class Replay:
    """With a row for each attempt, a refused move is tried again. Otherwise it ends the game."""

    def __init__(
        self, attempts: Attempts, lookup: AnyLookup, players: Array | None, detail: bool
    ) -> None:
        self.attempts, self._lookup, self._players, self._detail = attempts, lookup, players, detail
        total, games = len(attempts.moves), len(attempts.written.starts) - 1
        self.verdicts = np.zeros(total, np.uint8)
        # For each attempt: the ply, the mover, the legal moves, and those that keep the value,
        # which are 0 unless all are settled.
        self.plies = np.zeros(total, np.uint8 if lookup.game.most_plies < 255 else np.int32)
        self.movers, self.choices, self.good_choices = np.zeros((3, total), np.uint8)
        # For each game, where it has got to.
        self.keys, self.status = lookup.start.repeat(games), np.full(games, IN_PLAY, np.int8)
        self.next = attempts.written.starts[:-1].astype(np.int64)
        self._seats = np.full((2, games), -1, np.int32)
        # With `detail`, for each attempt: its place among the positions met, the move that it
        # stands for, and the score after it.
        self.places, self.moves = np.zeros(total if detail else 0, np.int32), attempts.moves
        self.scores_after, self._met = np.zeros(len(self.places), np.uint8), list[pa.Table]()
        self._meanings, self.most_choices = meanings(lookup.game), lookup.game.move_count
        self.o_began = np.zeros(games, bool)
        active = np.flatnonzero(~attempts.has_gaps)
        places = np.zeros(len(active), np.int32)
        keys, scores, ply = lookup.start, lookup.start_score, 0
        while len(active) or not ply:
            self.keys[active] = keys.take(places)
            going_on = self.next[active] < attempts.written.starts[1:][active]
            active, places, keys, scores = self._play(
                ply, active[going_on], places[going_on], keys, scores
            )
            ply += 1
        self.met = pa.concat_tables(self._met).combine_chunks() if detail else None
        self._met.clear()

    def _play(
        self, ply: int, games: Array, places: Array, keys: Array, scores: Array
    ) -> tuple[Array, Array, Array, Array]:
        """Make one move in each game, which stands at its place among these positions.

        Returns the same four for the games that made it.
        """
        if (
            ply and not self._lookup.is_complete
        ):  # a game's last position needs no search of its moves
            wanted, places = distinct(places.astype(np.int64))
            keys, scores = keys[wanted], scores[wanted]
        choices = self._lookup.choices(ply, keys, scores)
        fork, (tried, games, places, chosen) = choices.fork, self._tries(games, places, choices)
        is_legal, status = chosen != _ILLEGAL, fork.status[places]
        verdicts = np.full(len(tried), Verdict.REFUSED, np.uint8)
        verdicts[is_legal] = Verdict.MISTAKE - choices.keeps_value[chosen[is_legal]].view(np.uint8)
        if choices.unsettled is not None:
            verdicts[np.flatnonzero(is_legal)[choices.unsettled[chosen[is_legal]]]] = (
                Verdict.UNSETTLED
            )
        movers = np.where(status >= IN_PLAY, status - IN_PLAY, ply % 2)
        verdicts[self._out_of_turn(ply, tried, games, movers)] = Verdict.OUT_OF_TURN
        verdicts[status < IN_PLAY] = Verdict.TOO_LATE
        self.verdicts[tried], self.plies[tried], self.movers[tried] = verdicts, ply, movers
        self.choices[tried] = fork.choices.astype(np.uint8)[places]
        self.good_choices[tried] = (choices.counts_kept() * choices.are_settled())[places]
        moved = verdicts <= Verdict.UNSETTLED
        if self._detail:
            self.places[tried] = places + sum(map(len, self._met))
            self.moves[tried[is_legal]] = fork.moves[chosen[is_legal]]
            met = {"key": keys, "score": scores, "status": fork.status}
            self._met.append(pa.table(met | {"best_moves": choices.best_moves()}))
        if not moved.all():
            tried, games, chosen = tried[moved], games[moved], chosen[moved]
        self.next[games], self.status[games] = tried + 1, fork.next_status.take(chosen)
        # Many games make the same move, so only the moves that were made are sorted.
        leads_to = np.zeros(len(fork.moves), np.int32)
        leads_to[chosen] = 1
        made = np.flatnonzero(leads_to)
        keys, places = distinct(fork.children.take(made))
        scores = np.empty(len(keys), np.uint8)
        leads_to[made], scores[places] = places, choices.scores.take(made)
        scores, places = self._lookup.settled(ply + 1, keys, scores), leads_to.take(chosen)
        if self._detail:
            self.scores_after[tried] = scores.take(places)
        return games, places, keys, scores

    def _tries(
        self, games: Array, places: Array, choices: Choices
    ) -> tuple[Array, Array, Array, Array]:
        """The attempts at this move, each with its game, its position and its place in the fork."""
        fork = choices.fork
        legal = fork.sums(np.left_shift(1, fork.moves, dtype=np.int64))

        def choice(tried: Array, places: Array) -> Array:
            offered = legal.take(places)
            move = offered & self._meanings.take(self.attempts.moves.take(tried))
            return np.where(
                move, fork.starts.take(places) + np.bitwise_count(offered & move - 1), _ILLEGAL
            )

        tried = self.next[games]
        chosen = choice(tried, places)
        if self.attempts.written.rows is None:
            return tried, games, places, chosen
        stops = np.where(chosen == _ILLEGAL, self.attempts.written.starts[1:][games], tried + 1)
        tried, owners = spans(tried, stops)
        chosen = choice(tried, places[owners])
        np.minimum.at(stops, owners[chosen != _ILLEGAL], tried[chosen != _ILLEGAL] + 1)
        made = tried < stops[owners]
        return tried[made], games[owners[made]], places[owners[made]], chosen[made]

    def _out_of_turn(self, ply: int, tried: Array, games: Array, movers: Array) -> Array:
        """A seat is taken by the first player named in it. -1 is a player with no name."""
        wrong_mark = np.zeros(len(tried), bool)
        if self.attempts.sides is not None:
            if ply == 0:
                self.o_began[games] = self.attempts.sides[self.attempts.written.starts[games]] == 1
            wrong_mark = self.attempts.sides[tried] == 1 - (movers ^ self.o_began[games])
        if self._players is None:
            return wrong_mark
        players = self._players[tried]
        if ply < 2:
            seated, firsts = np.unique(games, return_index=True)
            self._seats[movers[firsts], seated] = players[firsts]
        seat, other = self._seats[movers, games], self._seats[1 - movers, games]
        is_seated = (players != seat) & (players >= 0) & (seat >= 0)
        return wrong_mark | is_seated & ((players == other) | (ply == 0))
