"""What `search` gives, for any number of notakto boards, by their misère quotient."""

from pathlib import Path

from noughts.games.game import Position, Trait
from noughts.games.notakto import NotaktoGame
from noughts.methods.method import Cost, write_status
from noughts.methods.search import Search, search
from noughts.schema.proved import QUOTIENTS
from noughts.solvers.quotient import has_quotient, quotient_of
from noughts.store.parquet import write_rows


class Quotient(Search):
    name = "quotient"
    needs = (Trait.SEPARATE_BOARDS,)

    def past_limit(self) -> str | None:
        return None if has_quotient(self.game) else "a quotient is derived only for 3x3 boards"

    def cost(self, step: str, part: str) -> Cost:
        return Cost(seconds=10)


def quotient(game: NotaktoGame, elements: Path, values: Path, replies: Path, status: Path) -> None:
    search(game, 0, values, replies, status, Quotient.name)
    found = quotient_of(game.one_board)
    classes = sorted({game.one_board.canonical(Position(own))[0].board for own in found.kind_of})
    example = {found.kind_of[board]: board for board in classes}
    rows = [
        {
            "element": element,
            "boards": " ".join(example[kind] for kind in boards),
            "mover_loses": found.mover_loses(element),
            "products": [found.element(boards + other) for other in found.sums],
            "single_boards": " ".join(
                board for board in classes if found.element([found.kind_of[board]]) == element
            ),
        }
        for element, boards in enumerate(found.sums)
    ]
    write_rows(QUOTIENTS, elements, rows, game.name)
    write_status(status, game, Quotient.name, True, f"{len(rows)} elements, proved by induction")
