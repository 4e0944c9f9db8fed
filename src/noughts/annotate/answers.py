"""The verdict on a move that is given for each board."""

import numpy as np
import polars as pl

from noughts.annotate.boards import GradedBoards
from noughts.annotate.replay import Verdict, meanings, why_refused
from noughts.annotate.summary import shares, tally
from noughts.formats.columns import where
from noughts.games.game import Game
from noughts.games.rules import OUTCOMES
from noughts.notation.numbering import MISSING, Numbering
from noughts.reading.moves import Written
from noughts.solvers.arrays import Array


class GradedAnswers:
    def __init__(
        self, graded: GradedBoards, answers: Written, numbering: Numbering, game: Game
    ) -> None:
        moves = answers.cells(numbering)
        self._boards = boards = graded.move_sets()
        legal, kept, unsettled = (
            boards[n].fill_null(0).to_numpy() for n in ("legal", "kept", "open")
        )
        move = legal & meanings(game)[moves]
        self._verdicts = np.select(
            [
                boards["legal"].is_null().to_numpy(),
                legal == 0,
                moves == MISSING,
                move == 0,
                move & unsettled != 0,
                move & kept != 0,
            ],
            [
                Verdict.NOT_REACHED,
                Verdict.TOO_LATE,
                Verdict.NO_ANSWER,
                Verdict.REFUSED,
                Verdict.UNSETTLED,
                Verdict.KEEPS,
            ],
            Verdict.MISTAKE,
        ).astype(np.uint8)
        self._choices = np.bitwise_count(legal.view(np.uint64))
        self._good = np.bitwise_count(kept.view(np.uint64)) * (unsettled == 0)
        cells = np.where(move, np.bitwise_count((move - 1).view(np.uint64)), moves)
        facts = pl.DataFrame(
            {
                "verdict": self._verdicts,
                "cell": moves,
                "text": answers.quoted(slice(None)),
                "taken": graded.is_taken(moves),
            }
        )
        verdict = pl.col("verdict")
        self.columns = facts.select(
            cell=where(
                pl.Series((cells >= 0) & (cells < game.move_count)),
                pl.Series(cells, dtype=pl.Int32),
            ),
            keeps_value=pl.when(verdict.is_between(1, 2)).then(verdict == Verdict.KEEPS.value),
            problem=pl.when(verdict >= Verdict.REFUSED.value).then(
                pl.when(pl.col("cell") == MISSING)
                .then(pl.lit("no answer found"))
                .otherwise(pl.format("the move ({}) {}", "text", why_refused(game)))
            ),
        )
        self._most_choices = game.move_count

    def beside(self, verdicts: pl.DataFrame, start: int) -> pl.DataFrame:
        own = self.columns.slice(start, len(verdicts))
        problems = verdicts["problem"].fill_null(own["problem"])
        return verdicts.with_columns(problems, own["cell"], own["keeps_value"])

    def summary(self, names: list[str], players: Array | None, complete: bool) -> pl.DataFrame:
        who = self._boards["to_move"].to_physical().fill_null(0).to_numpy().astype(np.int32)
        who = who if players is None else np.where(players[0] >= 0, players[0] + 2, who)
        rows = np.arange(len(who))
        tallies = tally(who, rows, self._verdicts, self._good, self._choices, self._most_choices)
        return shares(
            tallies, [*OUTCOMES[:2], *names], self._most_choices, complete, are_answers=True
        )
