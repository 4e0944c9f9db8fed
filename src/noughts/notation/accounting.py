"""A reading of a file as games must account for the file's other columns."""

from collections.abc import Sequence
from contextlib import suppress

from noughts.errors import NoughtsError
from noughts.games.game import SWAP, Game
from noughts.notation.board_columns import given_marks
from noughts.notation.boards import read_boards
from noughts.notation.column_names import MOVES, called
from noughts.notation.excerpt import Excerpt
from noughts.notation.games import read_attempts
from noughts.notation.likeness import moves_in, share
from noughts.notation.move_text import offered_moves, split_moves, style_of
from noughts.notation.options import Layout, Options

_ROWS = 200


def passes_through(
    games: Layout, boards: Layout, excerpt: Excerpt, game: Game, options: Options
) -> bool:
    """Whether the games, played from the empty board, come to the boards in their rows."""
    rows = excerpt.rows.head(_ROWS)
    for first_cell in (0, 1):
        with suppress(NoughtsError):
            written = read_boards(rows, boards.columns, game, given_marks(options.marks)).boards
            read, met = read_attempts(rows, games, game, first_cell), list[bool]()
            for number, (start, stop) in enumerate(zip(read.starts, read.starts[1:], strict=False)):
                passed = [position := game.start]
                for move in read.moves[start:stop].tolist():
                    if move in (offered := offered_moves(game, position)):
                        position = game.play(position, offered[move])
                    passed.append(position)
                seen = [{at.board, at.board.translate(SWAP), None} for at in passed]
                if read.rows is None:
                    met.append(written[number] in set().union(*seen))
                else:  # the board before its row's move, or after it
                    own = written[read.rows[start:stop]]
                    met += [board in seen[at] | seen[at + 1] for at, board in enumerate(own)]
            if share(bool, met) > 0.9:
                return True
    return False


def other_half(name: str, excerpt: Excerpt, game: Game) -> str | None:
    """The column of the other player's moves, if this one has only one player's."""

    def cells(column: str) -> list[Sequence[str]]:
        texts = excerpt.texts(column)
        return [split_moves(t, game, style_of(t, game)) if moves_in(t, game) else [] for t in texts]

    def alternate(pair: tuple[Sequence[str], Sequence[str]]) -> bool:
        return abs(len(pair[0]) - len(pair[1])) < 2 and bool(
            game.lanes or not {*pair[0]} & {*pair[1]}
        )

    own = [] if called(MOVES, [name]) else cells(name)
    for other in (other for other in excerpt.names if other != name and any(own)):
        theirs = cells(other)
        least = 1 if all(called(f".*{MOVES}", [column]) for column in (name, other)) else 2
        if (
            max(map(len, theirs)) >= least
            and share(alternate, list(zip(own, theirs, strict=True))) > 0.7
        ):
            return other
    return None
