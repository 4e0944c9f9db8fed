"""What are these positions worth? The table answers, or else the endgame, or else search."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from noughts.games.game import Game, Trait
from noughts.games.position import Position
from noughts.games.rules import IN_PLAY
from noughts.runtime.arrays import Array
from noughts.solvers.batches.referee import LegalMoves, Referee
from noughts.solvers.batches.scores import (
    UNKNOWN,
    are_settled,
    by_status,
    distance_of,
    low_of,
)
from noughts.tablebase.choices import Choices
from noughts.tablebase.endgame import ends_soon, played_out, scores_after
from noughts.tablebase.finding import Found, Stated, found_by_rules, found_in_table
from noughts.tablebase.searcher import Effort, Progress, Searcher
from noughts.tablebase.tablebase import Tablebase
from noughts.tablebase.tables import SCORE, SEQUENCES, Tables

_ENDGAMES_AT_ONCE = 100


class Oracle:
    def __init__(self, tablebase: Tablebase, game: Game, progress: Progress | None = None) -> None:
        self.tablebase = tablebase
        self.game = game
        self.referee = Referee(game)
        self.keys = self.referee.keys
        self.start = self.referee.start
        self.is_listed = tablebase.is_listed(game)  # If so, nothing is ever left unsettled.
        self._tables = Tables(tablebase, game) if self.is_listed else None
        self._searcher = Searcher(tablebase, game, progress)

    def choices(
        self,
        legal: LegalMoves,
        effort: Effort | Array = Effort.BEST_MOVES,
        doing: str | None = "positions",
    ) -> Choices:
        """`effort` is for all the positions or for each, and `doing` names them in progress."""
        if self._tables:
            return Choices(legal, *self._tables.after(legal, [SCORE]))
        scores, after = by_status(legal.status), by_status(np.full(len(legal.moves), IN_PLAY))
        waiting = (legal.status >= IN_PLAY) & (effort != Effort.NONE)
        for rows, own in self._endgames(legal):
            scores[rows], after[np.repeat(rows, legal.counts)] = own.scores, own.after
            waiting &= ~rows
        efforts = np.broadcast_to(effort, len(waiting))[waiting].tolist()
        found = self._searcher.scores(self.keys.positions(legal.keys[waiting]), efforts, doing)
        scores[waiting], after[np.repeat(waiting, legal.counts)] = found
        return Choices(legal, after, scores)

    def choices_with_sequences(self, legal: LegalMoves) -> tuple[Choices, Array]:
        """Return the choices and the ways to finish after each move, if there are `sequences`."""
        assert self._tables
        scores, sequences = self._tables.after(legal, [SCORE, SEQUENCES])
        return Choices(legal, scores), sequences

    def stored(self, keys: Array, columns: Sequence[str]) -> pa.Table:
        """Return some columns of `positions` for these keys, if the game `is_listed`."""
        assert self._tables
        return self._tables.of(keys, columns)

    def hold_in_memory(self) -> None:
        """Prepare for a caller that asks about a few positions at a time."""
        if self._tables:
            self._tables.hold()

    @property
    def boards_suffice(self) -> bool:
        """Say whether it can find the positions that have a board, with no state to go by."""
        return self.is_listed or self.game.boards_suffice

    def find(self, boards: Array, stated: Stated = ()) -> Found:
        """Return the positions that have the boards of these keys.

        Unless `boards_suffice`, only those that are `stated` can be found.
        """
        if self._tables:
            return found_in_table(self._tables, self.keys, boards)
        return found_by_rules(self.keys, boards, stated)

    @cached_property
    def start_score(self) -> Array:
        return self.choices_at(self.start, Effort.VALUE).scores

    @cached_property
    def sequences(self) -> int:
        """Return how many games there are, or 0 if the table does not say."""
        return (
            self._tables.of(self.start, [SEQUENCES])["sequences"][0].as_py() if self._tables else 0
        )

    @property
    def why_no_table(self) -> str:
        return (
            f"The dataset has no table of the positions of {self.game.name}."
            f" {self.tablebase.how_to_list(self.game)}"
        )

    def positions_with(self, board: str) -> dict[Position, bool]:
        """Do as the game's `positions_with`, but for certain if there is a table."""
        if not self._tables:
            return self.game.positions_with(board)
        keys = self._tables.rows(self.keys.of_positions([Position(board)]), ["ply"])[0]
        return dict.fromkeys(self.keys.positions(keys), True)

    def choices_at(self, keys: Array, effort: Effort = Effort.BEST_MOVES) -> Choices:
        return self.choices(self.referee.legal_moves(keys), effort)

    def _endgames(self, legal: LegalMoves) -> Iterator[tuple[Array, Choices]]:
        is_late = np.array(
            [ends_soon(self.game, own) for own in self.keys.boards(legal.keys)], bool
        )
        late = np.flatnonzero(is_late & (legal.status >= IN_PLAY))
        for at in range(0, len(late), _ENDGAMES_AT_ONCE):
            rows = np.bincount(late[at : at + _ENDGAMES_AT_ONCE], minlength=len(is_late)) > 0
            if layers := played_out(self.referee, legal.keys[rows]):
                yield rows, Choices(layers[0].legal, scores_after(layers))

    def short_wins(self, keys: Array, plies: int) -> Array:
        """Return how soon each mover wins, or 0 if a short search finds no win in so many plies."""
        return np.array(self._searcher.short_wins(self.keys.positions(keys), plies), int)

    def best_move(self, position: Position) -> int | None:
        """Return a move that keeps the value. The calls share one limit of nodes."""
        if not (self._tables or ends_soon(self.game, position.board)):
            return self._searcher.best_move(position)
        choices = self.choices_at(self.keys.of_positions([position]))
        return (
            int(choices.legal.moves[best])
            if choices.keeps_value[best := choices.best_first()[0]]
            else None
        )

    def gaps(self, choices: Choices, every_move: bool = False) -> dict[str, tuple[Array, str]]:
        """Return for each kind of gap the positions that have it, and the reason."""
        if self._tables:
            return {}
        legal, scores, after = choices.legal, choices.scores, choices.after
        limit, is_valued = (
            f"limits.nodes is {self.tablebase.limits['nodes']:,}",
            are_settled(scores),
        )
        if Trait.NO_REPEATS not in self.game.traits:
            limit = f"play can repeat, so only wins can be proved, and {limit}"
        open_moves = ~are_settled(after) if every_move else choices.unsettled
        wanted = are_settled(after) if every_move else choices.keeps_value

        def untimed(draws: bool) -> Array:
            here, there = (
                (distance_of(own) == UNKNOWN) & ((low_of(own) == 0) == draws)
                for own in (scores, after)
            )
            return is_valued & here | (legal.count(there & wanted) > 0)

        return {
            "value": (~is_valued, f"search found no proof; {limit}"),
            "move_values": (
                is_valued & (legal.count(open_moves) > 0),
                f"search found no proof for some of the moves; {limit}",
            ),
            "plies_left": (untimed(False), f"search proved a result but not its length; {limit}"),
            "draw_length": (untimed(True), "search does not measure how long a draw lasts"),
        }

    def in_play(self, columns: Sequence[str]) -> Iterator[tuple[pa.RecordBatch, Choices]]:
        """Yield some columns of every unfinished position in the table, and its moves."""
        assert self._tables
        for rows, legal, after in self._tables.in_play(self.referee, columns):
            yield rows, Choices(legal, after)
