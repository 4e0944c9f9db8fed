"""The columns that are added to boards."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from noughts.formats.table import CHUNK_ROWS
from noughts.games.game import Game
from noughts.games.rules import CROSS, OUTCOMES
from noughts.reading.positions import Positions
from noughts.solvers.arrays import Array, distinct
from noughts.solvers.minimax import UNSETTLED
from noughts.store.columns import letters_of
from noughts.tablebase.searched import AnyLookup
from noughts.wording import counted

_VERDICT = ["to_move", "outcome", "value", "plies_left"]
_ODDS = [*(f"p_{o}" for o in OUTCOMES), *(f"{o}_numerator" for o in OUTCOMES), "denominator"]


class GradedBoards:
    """Each distinct position is looked up once, and rows point to it."""

    def __init__(
        self, read: Positions, lookup: AnyLookup, began: str | None, with_moves: bool
    ) -> None:
        self._lookup, self._game, self._keys = lookup, lookup.game, lookup.keys
        self._memory, self._with_moves = "".join(self._game.position_columns[1:]), with_moves
        sendings = [self._memory, f"canonical_{self._memory}"] if self._memory else []
        self._forms, cells, swapped = (
            ["canonical_board", *sendings],
            self._game.cells,
            self._keys.swapped,
        )
        chunks = read.boards.fill_null("." * cells).to_frame().iter_slices(CHUNK_ROWS)
        letters = (letters_of(chunk.to_series().rechunk().to_arrow(), cells) for chunk in chunks)
        keys = np.concatenate([self._keys.of(chunk) for chunk in letters])
        by_row = np.full(len(keys), began == "o")
        if read.sides is not None and not self._game.notes:
            is_level = 2 * self._keys.marks(keys, CROSS) == self._keys.marks(keys)
            by_row = is_level & (read.sides == 1)
        keys, places = distinct(np.where(by_row, swapped(keys), keys) if by_row.any() else keys)
        is_either = began == "either" or read.sides is not None
        is_wanted = np.bincount(places[read.problems.is_null().to_numpy()], minlength=len(keys)) > 0
        self._known = self._find(keys[is_wanted])
        missing, by_o = is_wanted & ~_among(keys, self._known), np.zeros(len(keys), bool)
        if missing.any() and began != "o" and self._game.marks_name_players:
            mirrored = self._find(np.sort(swapped(keys[missing])))
            by_o = missing & _among(swapped(keys), mirrored)
            if is_either:
                keys, missing = np.where(by_o, swapped(keys), keys), missing & ~by_o
                self._known = pl.concat([self._known, mirrored.join(self._known, "key", "anti")])
        by_row ^= by_o[places]
        self.notes = _who_began(int(by_row.sum()), began, read.sides is not None)
        problems = read.problems.fill_null(self._reasons(keys, missing, by_o)[places])
        rows = pl.DataFrame(
            {"key": keys[places], "problem": problems, "read": read.problems.is_null()}
        )
        self._rows = self._pointing(rows, read.memory, read.sides, by_row)
        if began == "either" or (is_either and by_row.any()):
            self._rows = self._rows.with_columns(swapped=by_row)
        self.problems = self._rows["problem"].count()
        is_open = self._known["best_moves"].is_null()
        self.unsettled = int(is_open.gather(self._rows["place"].drop_nulls()).sum())

    def _find(self, keys: Array) -> pl.DataFrame:
        """The positions with those sorted boards, with their best moves. `key` is the board's."""
        plies = self._keys.marks(keys)
        # Ply 0 is always asked for, so that the result has its columns.
        parts = [
            self._at_ply(ply, keys[plies == ply]) for ply in sorted({0, *np.unique(plies).tolist()})
        ]
        return pl.concat(parts, rechunk=False)

    def _at_ply(self, ply: int, boards: Array) -> pl.DataFrame:
        columns = [*_VERDICT, *_ODDS, *(name for name in self._forms if name != self._memory)]
        keys, rows = self._lookup.rows(ply, boards, columns)
        scores = rows["value"].fill_null(UNSETTLED - 1).to_numpy() + 1
        choices = self._lookup.choices(ply, keys, scores.astype(np.uint8))
        bits = np.left_shift(1, choices.fork.moves, dtype=np.int64) if self._with_moves else None
        sets = {"legal": True, "kept": choices.keeps_value, "open": choices.unsettled}
        return pl.DataFrame(rows).with_columns(
            *(
                pl.Series(name, choices.fork.sums(bits * (False if own is None else own)))
                for name, own in sets.items()
                if bits is not None
            ),
            pl.col("to_move", "outcome").cast(pl.Enum(OUTCOMES)),
            key=self._keys.without_memory(keys),
            best_moves=pl.Series(choices.best_moves()),
        )

    def _reasons(self, keys: Array, missing: Array, by_o: Array) -> pl.Series:
        """Boards with the same wrong counts share a reason, which saves asking for each."""
        plies, crosses = (self._keys.marks(keys, mark).astype(np.int64) for mark in (None, CROSS))
        usual = np.array([self._game.marks(ply)[0] for ply in range(self._game.cells + 1)])
        kinds = np.where(crosses == usual[plies], 8192 + np.arange(len(keys)), plies * 64 + crosses)
        _, examples, places = np.unique(
            np.where(missing, 2 + 2 * kinds + by_o, 0), return_index=True, return_inverse=True
        )
        boards = self._lookup.boards(keys[examples]).to_pylist()
        reasons = [
            _reason(board, self._game, by_o[at]) if missing[at] else None
            for at, board in zip(examples, boards, strict=True)
        ]
        return pl.Series(reasons, dtype=pl.String)[places]

    def _pointing(
        self, rows: pl.DataFrame, memory: pl.Series | None, sides: Array | None, swapped: Array
    ) -> pl.DataFrame:
        """Give each row its `place` among the known positions."""
        places, on = self._known.select("key").with_row_index("place"), ["key"]
        unsettled = f"the board fits several positions; add a column {self._memory}"
        if memory is not None:
            places, on = places.with_columns(self._known[self._memory]), ["key", self._memory]
            rows = rows.with_columns(memory.alias(self._memory))
            unsettled = f"play cannot reach this board with this {self._memory}"
        elif self._memory:
            places = places.filter(pl.col("key").is_unique())
        rows = rows.join(places, on, "left", maintain_order="left")
        place, problem = pl.col("place"), pl.col("problem")
        rows = rows.with_columns(
            problem.fill_null(pl.when(place.is_null()).then(pl.lit(unsettled)))
        )
        if sides is not None:
            movers = self._known["to_move"].to_physical().gather(rows["place"])
            is_wrong = movers == pl.Series(np.where(sides < 0, 9, 1 - (sides ^ swapped)))
            words = pl.Series(["X", "O"])[sides.clip(0)] + " cannot be to move on this board"
            rows = rows.with_columns(problem.fill_null(pl.when(is_wrong).then(words)))
        return rows.with_columns(pl.when(problem.is_null()).then(place))

    def move_sets(self) -> pl.DataFrame:
        """For each row, as bits: its legal moves, those that keep the value, and any left open."""
        return self._known.select(
            pl.col("to_move", "legal", "kept", "open").gather(self._rows["place"])
        )

    def is_taken(self, moves: Array) -> Array:
        marks = self._keys.mark_on(self._rows["key"].to_numpy(), moves % self._game.cells)
        return (marks > 0) & (moves >= 0) & (moves < self._game.move_count)

    def chunks(self) -> Iterator[pl.DataFrame]:
        for rows in self._rows.iter_slices(CHUNK_ROWS):
            board = pl.when("read").then(pl.Series(self._lookup.boards(rows["key"].to_numpy())))
            verdicts = self._known.select(pl.all().gather(rows["place"])).select(
                pl.col(_VERDICT[:2]).cast(pl.String),
                *_VERDICT[2:],
                "best_moves",
                *_ODDS,
                *self._forms,
            )
            first = rows.select(board.alias("board"), pl.col("^swapped$"))
            yield first.hstack(verdicts).hstack([rows["problem"]])


def _among(keys: Array, known: pl.DataFrame) -> Array:
    """np.isin is several times slower."""
    ordered = np.sort(known["key"].to_numpy().astype(keys.dtype))
    return ordered.searchsorted(keys, "right") > ordered.searchsorted(keys)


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


def _reason(board: str, game: Game, if_o_began: bool) -> str:
    reason = game.fault(board) or "play cannot reach this board"
    return f"{reason}; if O began, use --began either" if if_o_began else reason
