"""The columns that are added to boards."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from noughts.annotate.verdicts import position_verdicts, why_unsettled
from noughts.formats.columns import where
from noughts.formats.table import CHUNK_ROWS
from noughts.games.game import Trait
from noughts.games.position import plain_state
from noughts.games.rules import CROSS, IN_PLAY, OUTCOMES
from noughts.reading.positions import Positions
from noughts.runtime.arrays import Array, distinct, spans
from noughts.solvers.batches.referee import LegalMoves
from noughts.store.columns import (
    letters_of,
    position_columns,
    text_column,
)
from noughts.tablebase.oracle import Oracle
from noughts.tablebase.searcher import Effort
from noughts.text.wording import counted
from noughts.views.families import view_of

_ODDS = [*(f"p_{o}" for o in OUTCOMES), *(f"{o}_numerator" for o in OUTCOMES), "denominator"]


class GradedBoards:
    """Each distinct position is graded once, and a row has its `places` among them, or else -1."""

    def __init__(self, read: Positions, oracle: Oracle, began: str | None) -> None:
        self._oracle, self._game, self._keys = oracle, oracle.game, oracle.keys
        self._forms = [f"canonical_{name}" for name in self._game.position_columns]
        self._read = read
        cells, swapped, self._is_read = (
            self._game.cells,
            self._keys.swapped,
            read.problems.is_null(),
        )
        chunks = read.boards.fill_null("." * cells).to_frame().iter_slices(CHUNK_ROWS)
        letters = (letters_of(chunk.to_series().rechunk().to_arrow(), cells) for chunk in chunks)
        boards = np.concatenate([self._keys.of(chunk) for chunk in letters])
        by_row = np.full(len(boards), began == "o")
        if read.sides is not None and Trait.MARKS_ALTERNATE in self._game.traits:
            is_level = 2 * self._keys.marks(boards, CROSS) == self._keys.marks(boards)
            by_row = is_level & (read.sides == 1)
        boards, places = distinct(
            np.where(by_row, swapped(boards), boards) if by_row.any() else boards
        )
        is_either = began == "either" or read.sides is not None
        is_wanted = np.bincount(places[self._is_read.to_numpy()], minlength=len(boards)) > 0
        keys, facts = self._find(boards[is_wanted])
        missing, by_o = is_wanted & ~self._among(boards, keys), np.zeros(len(boards), bool)
        if missing.any() and began != "o" and self._game.marks_name_players:
            by_o = missing & self._among(swapped(boards), self._find(swapped(boards[missing]))[0])
            if is_either and by_o.any():
                boards, missing = np.where(by_o, swapped(boards), boards), missing & ~by_o
                keys, facts = self._find(boards[is_wanted])
        by_row ^= by_o[places]
        self.notes = _who_began(int(by_row.sum()), began, read.sides is not None)
        self._boards, self._swapped = boards[places], {}
        if began == "either" or (is_either and by_row.any()):
            self._swapped = {"swapped": by_row}
        self._problems = read.problems.fill_null(self._reasons(boards, missing, by_o)[places])
        legal = oracle.referee.legal_moves(keys)
        self.places = self._pointing(legal, boards, places, read, by_row)
        # Only the positions that rows point to are graded, and one more, so that there is one.
        is_used = np.bincount(self.places.clip(0), minlength=len(keys)) > 0
        self.places = np.where(self.places < 0, -1, is_used.cumsum()[self.places] - 1)
        is_pointed = np.bincount(self.places + 1, minlength=is_used.sum() + 1)[1:] > 0
        effort = np.where(is_pointed, Effort.BEST_MOVES, Effort.NONE)
        self.choices = oracle.choices(legal.of(is_used), effort, "boards")
        known = position_verdicts(self.choices).hstack(facts.filter(is_used))
        self._known = known.with_columns(**why_unsettled(oracle, self.choices))
        self.problems = self._problems.count()
        self.unsettled = int((~self.choices.are_settled())[self.places[self.places >= 0]].sum())

    def _find(self, boards: Array) -> tuple[Array, pl.DataFrame]:
        """Return the start and the positions with these boards, in order, with odds and forms."""
        memory = self._read.memory
        stated = () if memory is None else zip(self._read.boards, memory, strict=True)
        keys, facts = self._oracle.find(boards, stated)
        return keys, pl.DataFrame(facts)

    def _among(self, boards: Array, keys: Array) -> Array:
        """It does as np.isin, which is several times slower."""
        held = self._keys.boards_alone(keys)
        return held.searchsorted(boards, "right") > held.searchsorted(boards)

    def _reasons(self, boards: Array, missing: Array, by_o: Array) -> pl.Series:
        """Where X and O alternate, boards with the same wrong counts share a reason."""
        plies, crosses = (self._keys.marks(boards, mark).astype(np.int64) for mark in (None, CROSS))
        is_miscounted = (crosses != (plies + 1) // 2) & (Trait.MARKS_ALTERNATE in self._game.traits)
        kinds = np.where(is_miscounted, plies << 13 | crosses, 2**26 + np.arange(len(boards)))
        _, examples, places = np.unique(
            np.where(missing, 2 + 2 * kinds + by_o, 0), return_index=True, return_inverse=True
        )
        reasons = [
            self._reason(board, by_o[at]) if missing[at] else None
            for at, board in zip(examples, self._keys.boards(boards[examples]), strict=True)
        ]
        return pl.Series(reasons, dtype=pl.String)[places]

    def _reason(self, board: str, if_o_began: bool) -> str:
        is_partial = not (self._game.boards_suffice or self._oracle.is_listed)
        if is_partial and self._read.memory is None:
            return "a board does not say all of a position; add a column state, or give whole games"
        unreached = "play cannot reach this board" + " with this state" * is_partial
        reason = view_of(self._game).why_unreachable(board) or unreached
        return f"{reason}; if O began, use --began either" if if_o_began else reason

    def _pointing(
        self, legal: LegalMoves, boards: Array, places: Array, read: Positions, swapped: Array
    ) -> Array:
        """Return the one position that has each row's board, and fits what else the row says."""
        held, column = self._keys.boards_alone(legal.keys), self._game.memory_column
        starts, stops = (held.searchsorted(boards, side)[places] for side in ("left", "right"))
        found, rows = spans(starts, np.where(self._problems.is_null().to_numpy(), stops, starts))

        def keep(fits: Array, otherwise: pl.Series | str) -> None:
            nonlocal found, rows
            found, rows = found[fits], rows[fits]
            is_lost = pl.Series(np.bincount(rows, minlength=len(places)) == 0)
            self._problems = self._problems.fill_null(
                pl.select(pl.when(is_lost).then(pl.lit(otherwise))).to_series()
            )

        if read.memory is not None:
            memory = pl.Series(position_columns(self._keys, legal.keys)[column])
            if memory.dtype == pl.String:
                memory = pl.Series(list(map(plain_state, memory)))
            keep(
                (memory[found] == read.memory[rows]).to_numpy(),
                f"play cannot reach this board with this {column}",
            )
        if read.sides is not None:
            is_other = legal.status[found] - IN_PLAY == 1 - (read.sides ^ swapped)[rows]
            words = pl.Series(["X", "O"])[read.sides.clip(0)] + " cannot be to move on this board"
            keep(~is_other | (read.sides[rows] < 0), words)
        if self._game.memory:
            keep(
                np.bincount(rows)[rows] == 1,
                f"the board fits several positions; add a column {column}",
            )
        pointed = np.full(len(places), -1)
        pointed[rows] = found
        return pointed

    def chunks(self) -> Iterator[pl.DataFrame]:
        for at in range(0, len(self.places), CHUNK_ROWS):
            rows = slice(at, at + CHUNK_ROWS)
            places, boards = self.places[rows], text_column(self._keys.letters(self._boards[rows]))
            known = self._known.select(
                pl.all().gather(where(pl.Series(places >= 0), pl.Series(places)))
            )
            yield known.select(
                where(self._is_read[rows], pl.Series(boards)).alias("board"),
                *(pl.Series(name, own[rows]) for name, own in self._swapped.items()),
                pl.exclude("why_unsettled"),
                self._problems[rows].alias("problem"),
                "^why_unsettled$",
            )


def _who_began(rows: int, began: str | None, is_stated: bool) -> list[str]:
    if began == "o":
        return ["X and O were swapped in every row."]
    if is_stated:
        note = (
            f"X and O were swapped in {counted(rows, 'row')} where O began: the added columns call"
        )
        return [f"{note} whoever began the first player, and X."] if rows else []
    if began == "either":
        return [
            f"X and O were swapped in {counted(rows, 'row')} where O must have begun."
            " A board that either could have begun is read as begun by X."
        ]
    advice = (
        f"{counted(rows, 'board')} can be reached only if O began. --began either reads whoever"
        " began as the first player; --began o reads O as the first player throughout."
    )
    return [advice] if rows else []
