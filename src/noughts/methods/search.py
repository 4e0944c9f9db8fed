"""The value of the empty board, then of as many first moves and replies as the budget allows."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.games.game import Facts, Game, Trait
from noughts.methods.method import MB, Cost, Method, switched_off, write_status
from noughts.schema.working import SEARCHED_REPLIES, SEARCHED_VALUES
from noughts.store.parquet import write_rows
from noughts.wording import counted

if TYPE_CHECKING:
    from noughts.solvers.proofs import Known, Proofs

_VERDICTS = {"losing_cells": 1, "drawing_cells": 0, "winning_cells": -1}


class Search(Method):
    name = "search"
    needs = (Trait.EXTRA_MARK_NEVER_HURTS,)
    reports = True

    def past_limit(self) -> str | None:
        return switched_off("nodes", self.limits.nodes)

    def cost(self, step: str, part: str) -> Cost:
        nodes = self.limits.nodes
        return Cost(memory=min(30 * nodes, 450 * MB), seconds=nodes / 1e6)


def search(
    game: Game,
    limit: int,
    values: Path,
    replies: Path,
    status: Path,
    method: str = Search.name,
    effort: float = 1,
) -> None:
    from noughts.solvers.proofs import Proofs  # which loads Numba, and planning should not

    setting, limit = limit, int(effort * limit)
    proofs = Proofs(game, limit)
    proofs.settle([root := proofs.of(game.start)], limit if proofs.search.resumes else limit // 100)
    if root.value is None and proofs.search.nodes < limit:
        # A search that keeps nothing would repeat for the first moves what it did for the start.
        proofs.settle(after := proofs.moves(root).values(), limit - proofs.search.nodes)
        root.back_up(after)
    value_rows, reply_rows = list[Facts](), list[Facts]()
    if root.value is None:
        reason = f"no proof was found; limits.nodes is {setting:,}"
    else:
        reason, openings = f"proved at node {proofs.search.nodes:,}", proofs.moves(root)
        proofs.settle(openings.values(), limit - proofs.search.nodes)
        value_rows = [
            {"first_move": move, "value": known.value, "method": method}
            for move, known in [(None, root), *openings.items()]
            if known.value is not None
        ]
        reply_rows = list(_replies(game, proofs, openings, limit))
        if unsettled := len(openings) + 1 - len(value_rows):
            reason += f"; limits.nodes left {counted(unsettled, 'first move')} unsettled"
        if unanswered := len(value_rows) - 1 - len(reply_rows):
            reason += (
                f"; limits.nodes left replies to {counted(unanswered, 'first move')} unsettled"
            )
    write_rows(SEARCHED_VALUES, values, value_rows, game.name)
    write_rows(SEARCHED_REPLIES, replies, reply_rows, game.name)
    write_status(status, game, method, bool(value_rows), reason)


def _replies(
    game: Game, proofs: "Proofs", openings: dict[int, "Known"], limit: int
) -> Iterator[Facts]:
    """A row for each first move whose replies are all settled."""
    firsts = [moves[0] for moves in game.move_classes(game.start)]
    after = {
        move: proofs.moves(openings[move]) for move in firsts if openings[move].value is not None
    }
    every = [known for own in after.values() for known in own.values()]
    proofs.settle(every, limit - proofs.search.nodes)
    symmetries = [game.moved_moves(symmetry) for symmetry in game.symmetries]
    sources = {image[first]: (first, image) for image in symmetries for first in after}
    for move, (first, image) in sorted(sources.items()):
        found = sorted((image[reply], known.value) for reply, known in after[first].items())
        if all(value is not None for _, value in found):
            cells = {
                name: [at for at, v in found if v == value] for name, value in _VERDICTS.items()
            }
            counts = {"replies": len(found), "losing_replies": len(cells["losing_cells"])}
            yield {"first_move": move, **counts, **cells}
