"""Many positions of a solved game at once, without ever holding a whole table."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from noughts.games.game import Trait
from noughts.games.rules import IN_PLAY
from noughts.schema.model import ROW_GROUP
from noughts.solvers.arrays import Array
from noughts.solvers.keys import Keys
from noughts.solvers.minimax import RANKS
from noughts.solvers.referee import Fork, Referee
from noughts.store.columns import keys_in, text_column
from noughts.tablebase.holdings import FEW_BOARDS, Holdings, missing_positions

CHUNK_ROWS = 4_000_000
_FACTS = [
    "(4 * least(coalesce(plies_left, 0), 63) + value + 1)::utinyint as score",
    "first_sequences + second_sequences + draw_sequences as sequences",
]


class Choices(NamedTuple):
    """The legal moves of some positions, and what each is worth."""

    fork: Fork
    keeps_value: Array
    scores: Array  # after each move: see solvers/minimax.py
    sequences: Array = np.zeros(0)  # the ways to finish after each move, if they were asked for
    unsettled: Array | None = None  # from search: whether `keeps_value` is false for want of proof

    def are_settled(self) -> Array:
        """For each position, whether all of its moves are."""
        if self.unsettled is None:
            return np.ones(len(self.fork.status), bool)
        return self.fork.sums(self.unsettled.view(np.uint8)) == 0

    def counts_kept(self) -> Array:
        """For each position, how many of its moves keep the value."""
        return self.fork.sums(self.keeps_value.view(np.uint8))

    def of(self, wanted: Array) -> "Choices":
        """Of the positions in a mask."""
        fork, moves = self.fork, np.repeat(wanted, self.fork.choices)
        starts = np.append(0, fork.choices[wanted].cumsum())
        own = Fork(fork.status[wanted], starts, *(column[moves] for column in fork[2:]))
        return Choices(own, self.keeps_value[moves], self.scores[moves])

    def best_moves(self) -> pa.Array:
        """For each position, those moves: the quickest win first, else the longest game first."""
        kept, counts = np.flatnonzero(self.keeps_value), self.counts_kept()
        parents = np.repeat(np.arange(len(counts)), counts)
        ranks = RANKS[self.fork.status[parents] - IN_PLAY, self.scores[kept]]
        order = np.argsort(parents << 8 | 255 - ranks, kind="stable")
        offsets = np.append(0, counts.cumsum(dtype=np.int64))
        moves = self.fork.moves[kept[order]].astype(np.int32)
        return pa.LargeListArray.from_arrays(offsets, moves, mask=pa.array(~self.are_settled()))


class Lookup:
    is_complete = True

    def __init__(self, holdings: Holdings, name: str) -> None:
        game = holdings.solved_game(name)
        self._holdings, self.game, self.keys = holdings, game, Keys(game)
        self._referee = Referee(game)
        # DuckDB would otherwise keep every block that it has read.
        holdings.connection.execute("set memory_limit = '128MB'; set threads = 2")
        self.start = self._referee.start
        if not len(start := self.rows(0, self.start, _FACTS)[1]):
            raise missing_positions(game, 0)
        self.start_score, self.sequences = start["score"].to_numpy(), start["sequences"][0].as_py()

    def boards(self, keys: Array) -> pa.Array:
        return text_column(self.keys.letters(keys))

    def rows(self, ply: int, keys: Array, columns: Sequence[str]) -> tuple[Array, pa.Table]:
        """The positions of a ply that have the board of one of these sorted keys, in order."""
        if not len(keys):
            return keys, self.rows(0, self.start, columns)[1][:0]
        cuts = (keys[at : at + ROW_GROUP] for at in range(0, len(keys), ROW_GROUP))
        rows = pa.concat_tables(self._read(ply, cut, columns, True).read_all() for cut in cuts)
        found = keys_in(rows, self.keys)
        return np.sort(found), rows.drop_columns("board").take(found.argsort(kind="stable"))

    def settled(self, ply: int, keys: Array, scores: Array) -> Array:
        return scores

    def choices(self, ply: int, keys: Array, scores: Array, counts: bool = False) -> Choices:
        """Of positions of one ply, in order, whose own scores are known."""
        columns = _FACTS[: 1 + counts]
        if Trait.ONE_MARK_A_PLY not in self.game.traits:
            choices = self._among(self._whole, ply, keys, scores)
            return choices._replace(sequences=np.zeros(len(choices.scores), np.int64))
        with ThreadPoolExecutor(1) as pool:
            forked = pool.submit(self._referee.fork, keys)
            # A move makes a board greater, so for many the table is read on from the first at once.
            wanted = keys if len(keys) > FEW_BOARDS else forked.result().children
            chunks = self._chunks(ply + 1, wanted, columns)
            first = list(islice(chunks, 1 if len(wanted) else 0))
        fork = forked.result()
        left = len(fork.moves)
        facts: list[Array] = [np.zeros(left, kind) for kind in (np.uint8, np.int64)[: len(columns)]]
        for held, *known in chain(first, chunks) if left else ():
            places = fork.places_in(held, threads=2)
            found = slice(None) if places.min() >= 0 else np.flatnonzero(places >= 0)
            for fact, own in zip(facts, known, strict=True):
                fact[found] = own.take(places[found])
            left -= len(places[found])
        if left:
            raise missing_positions(self.game, ply + 1)
        return Choices(fork, facts[0] & 3 == np.repeat(scores & 3, fork.choices), *facts)

    def in_play(self, columns: Sequence[str]) -> Iterator[tuple[Array, pa.RecordBatch, Choices]]:
        """Every unfinished position in batches: the keys, some columns, and the moves."""
        has_plies = Trait.ONE_MARK_A_PLY in self.game.traits
        for ply in range(self.game.cells if has_plies else 1):
            later = self._scores(ply + 1)
            for rows in filter(len, self._all(ply, [*columns, _FACTS[0]], "outcome is null")):
                keys = keys_in(rows, self.keys)
                yield keys, rows, self._among(later, ply, keys, rows["score"].to_numpy())

    def _among(self, later: list[Array], ply: int, keys: Array, scores: Array) -> Choices:
        fork = self._referee.fork(keys)
        if (places := fork.places_in(later[0])).min(initial=0) < 0:
            raise missing_positions(self.game, ply + 1)
        after = later[1][places]
        return Choices(fork, after & 3 == np.repeat(scores & 3, fork.choices), after)

    @cached_property
    def _whole(self) -> list[Array]:
        """For a game whose moves can lead to any ply. It is a small one."""
        return self._scores(0)

    def _scores(self, ply: int) -> list[Array]:
        """Every key of a ply, in order, and its score."""
        batches = filter(len, self._all(ply, _FACTS[:1], "true"))
        parts = [(keys_in(rows, self.keys), rows["score"].to_numpy()) for rows in batches]
        empty = self.start[:0], self.start_score[:0]
        keys, scores = map(np.concatenate, zip(empty, *parts, strict=True))
        return [keys[order := keys.argsort(kind="stable")], scores[order]]

    def _all(self, ply: int, columns: Sequence[str], where: str) -> pa.RecordBatchReader:
        ends = ["." * self.game.cells, "X" * self.game.cells]
        return self._reader(ply, columns, ends, where)

    def _chunks(self, ply: int, keys: Array, columns: Sequence[str]) -> Iterator[list[Array]]:
        """Keys in order, with their columns. Together they cover the wanted ones."""
        batches = filter(len, self._read(ply, keys, columns, False))
        parts = (
            (keys_in(batch, self.keys), *(c.to_numpy() for c in batch.columns[-len(columns) :]))
            for batch in batches
        )
        while chunk := list(islice(parts, CHUNK_ROWS // ROW_GROUP)):
            joined = [np.concatenate(column) for column in zip(*chunk, strict=True)]
            in_order = (joined[0][1:] > joined[0][:-1]).all()  # as stored, but no query promises it
            yield joined if in_order else [column[joined[0].argsort()] for column in joined]

    def _read(
        self, ply: int, keys: Array, columns: Sequence[str], exact: bool
    ) -> pa.RecordBatchReader:
        """The rows with these boards, or if they are many and not `exact` all from the least on."""
        few, among = len(keys) <= FEW_BOARDS, None
        if not few:
            among = "board in (select board from wanted)" if exact else "true"
            if exact:
                self._holdings.connection.register("wanted", pa.table({"board": self.boards(keys)}))
        boards = self.boards(
            np.unique(keys) if few else np.array([keys.min(), keys.max()])
        ).to_pylist()
        boards += [] if few or exact else ["X" * self.game.cells]
        return self._reader(ply, columns, boards, among)

    def _reader(
        self, ply: int, columns: Sequence[str], boards: Sequence[str], among: str | None
    ) -> pa.RecordBatchReader:
        names = ", ".join([*self.game.position_columns, *columns])
        relation = self._holdings.positions(self.game, ply, names, boards, among)
        return relation.to_arrow_reader(ROW_GROUP)
