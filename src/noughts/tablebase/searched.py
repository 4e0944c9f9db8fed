"""Many positions at once of a game that has no `positions` table, by search on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pyarrow as pa

from noughts.games.game import Game, Position, Trait
from noughts.games.rules import DRAW, IN_PLAY, VALUES
from noughts.schema.solved import POSITIONS
from noughts.solvers.arrays import Array
from noughts.solvers.keys import TextKeys
from noughts.solvers.minimax import UNSETTLED
from noughts.solvers.referee import Fork
from noughts.store.columns import status_columns, text_column
from noughts.store.parquet import arrow_schema
from noughts.tablebase.holdings import Holdings
from noughts.tablebase.lookup import Choices, Lookup
from noughts.tablebase.recorded import recorded_values
from noughts.threads import in_order

if TYPE_CHECKING:  # Search is imported late, because Numba takes long to load.
    from noughts.solvers.proofs import Known, Proofs

# Takes what is being done, how many positions are done, and how many there are.
Progress = Callable[[str, int, int], None]
Result = TypeVar("Result")

MOST_CELLS = 64
_TOGETHER = 8  # positions that share a table. It is fixed, so that cores change no result.
_TABLES_BYTES = 450_000_000


class SearchedLookup:
    """As `Lookup`. A position's value gets the limit of nodes, and its moves as much again."""

    is_complete = False

    def __init__(self, holdings: Holdings, game: Game, progress: Progress) -> None:
        from noughts.solvers.search import table_size

        self.game, self.keys, self.limit = game, TextKeys(game), holdings.limits["nodes"]
        self._recorded, self._progress = recorded_values(holdings, game), progress
        self.start = np.array([game.start.board], f"S{game.cells}")
        self._lines = np.array(
            [[cell in line for line in game.lines] for cell in range(game.cells)]
        )
        fitting = _TABLES_BYTES // table_size(game, self.limit)[1]
        self._threads = max(1, min(os.cpu_count() or 1, fitting))

    @cached_property
    def start_score(self) -> Array:
        return self.settled(0, self.start, np.array([UNSETTLED], np.uint8))

    def boards(self, keys: Array) -> pa.Array:
        return text_column(self.keys.letters(keys))

    def rows(self, ply: int, keys: Array, columns: Sequence[str]) -> tuple[Array, pa.Table]:
        """Distances and odds are NULL."""
        keys = keys[np.array([not self.game.fault(key.decode()) for key in keys], bool)]
        status, letters = self._status(ply, keys), self.keys.letters(keys)
        scores, canonical = self.settled(ply, keys, _scores(status)), keys
        for sources in np.argsort(self.game.symmetries):
            image = self.keys.of(letters[:, sources])
            canonical = np.where(image > canonical, image, canonical)
        found = {
            **status_columns(status),
            "value": pa.array((scores & 3).astype(np.int32) - 1, mask=scores & 3 == UNSETTLED),
            "canonical_board": self.boards(canonical),
        }
        blank = {field.name: pa.nulls(len(keys), field.type) for field in arrow_schema(POSITIONS)}
        return keys, pa.table(blank | found).select(columns)

    def settled(self, ply: int, keys: Array, scores: Array) -> Array:
        """The scores, with as many of the unsettled ones replaced as the limit allows."""

        def score(proofs: "Proofs", at: int) -> int:
            proofs.settle([here := proofs.of(Position(keys[at].decode()))], self.limit)
            return _score(here)

        scores, wanted = scores.copy(), np.flatnonzero(scores & 3 == UNSETTLED)
        scores[wanted] = list(self._each(f"values after {ply} moves", wanted, score))
        return scores

    def choices(self, ply: int, keys: Array, scores: Array) -> Choices:
        """A move is searched only until it is known whether it keeps the value."""

        def verdicts(proofs: "Proofs", at: int) -> list[tuple[int, bool, bool]]:
            here = proofs.of(Position(keys[at].decode()))
            here.low = here.high = value = int(scores[at] & 3) - 1
            after = proofs.moves(here).values()
            proofs.settle(after, self.limit, lambda known: known.keeps(value) is False)
            return [(_score(k), bool(k.keeps(value)), k.keeps(value) is not None) for k in after]

        fork = self._fork(ply, keys)
        found = np.zeros((len(fork.moves), 3), np.uint8)
        found[:, 0] = _scores(fork.next_status)
        wanted = np.flatnonzero((scores & 3 != UNSETTLED) & (fork.status >= IN_PLAY))
        for at, own in zip(wanted, self._each(f"move {ply + 1}", wanted, verdicts), strict=True):
            found[fork.starts[at] : fork.starts[at + 1]] = own
        return Choices(fork, found[:, 1] > 0, found[:, 0], unsettled=found[:, 2] == 0)

    def _each(
        self, doing: str, places: Array, work: Callable[["Proofs", int], Result]
    ) -> Iterator[Result]:
        from noughts.solvers.proofs import Proofs

        done: list[int] = []

        def together(start: int) -> list[Result]:
            proofs, results = Proofs(self.game, self.limit, self._recorded), []
            for at in places[start : start + _TOGETHER].tolist():
                results.append(work(proofs, at))
                done.append(at)
                self._progress(doing, len(done), len(places))
            return results

        for results in in_order(together, range(0, len(places), _TOGETHER), self._threads):
            yield from results

    def _status(self, ply: int, keys: Array) -> Array:
        """Of boards that play can reach."""
        last_mark = ord(self.game.mark(ply - 1))
        others = (self.keys.letters(keys) != last_mark).astype(np.float32)
        otherwise = DRAW if ply == self.game.cells else IN_PLAY + ply % 2
        has_line = (others @ self._lines == 0).any(axis=1)
        return np.where(has_line, self.game.winner(ply), otherwise).astype(np.int8)

    def _fork(self, ply: int, keys: Array) -> Fork:
        status, letters = self._status(ply, keys), self.keys.letters(keys)
        legal = (letters == ord(".")) & (status >= IN_PLAY)[:, None]
        parents, moves = np.nonzero(legal)
        after = letters[parents]
        after[np.arange(len(moves)), moves] = ord(self.game.mark(ply))
        starts, children = np.append(0, legal.sum(axis=1).cumsum()), self.keys.of(after)
        return Fork(status, starts, moves, children, self._status(ply + 1, children))


AnyLookup = Lookup | SearchedLookup


def lookup_for(holdings: Holdings, game: Game, progress: Progress) -> AnyLookup:
    can_search = Trait.EXTRA_MARK_NEVER_HURTS in game.traits and game.cells <= MOST_CELLS
    if can_search and not holdings.is_solved(game):
        return SearchedLookup(holdings, game, progress)
    return Lookup(holdings, game.name)


def _scores(status: Array) -> Array:
    return np.array([*(value + 1 for value in VALUES), UNSETTLED, UNSETTLED], np.uint8)[status]


def _score(known: "Known") -> int:
    """A game that is not over counts as one ply long, so a move that ends it sorts apart."""
    return UNSETTLED if known.value is None else known.value + 1 + 4 * (known.plies_left is None)
