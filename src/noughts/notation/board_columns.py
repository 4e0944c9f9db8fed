"""Finding the columns that hold boards."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import mode

from noughts.errors import NoughtsError
from noughts.games.game import SWAP, Game
from noughts.notation import column_names
from noughts.notation.board_text import BLANK_WORDS, board_of, meanings, plain_mark
from noughts.notation.excerpt import Excerpt
from noughts.notation.likeness import is_board, share
from noughts.notation.options import Layout
from noughts.notation.single import MAX_CHARACTERS

Marks = dict[str, str]


def given_marks(text: str | None) -> Marks | None:
    if text is None:
        return None
    tokens = [plain_mark(token) for token in text.split(",")]
    if len(tokens) != 3 or len(set(tokens)) < 3 or not all(tokens[:2]):
        raise NoughtsError(
            f"--marks {text!r} does not give three different marks. Write those of the first"
            " player, the second and an empty cell, such as --marks 1,0,-1."
        )
    return dict.fromkeys(BLANK_WORDS, ".") | dict(zip(tokens, "XO.", strict=True))


def could_be_reached(board: str, game: Game) -> bool:
    """Whichever player began."""
    if set(board) - set("XO."):
        return False
    return not (game.fault(board) and game.fault(board.translate(SWAP)))


def common_meanings(counts: dict[str, int]) -> Marks:
    """The meanings of a file's marks. A rare slip must not change what the others mean."""
    usual = [token for token, count in counts.items() if count >= sum(counts.values()) / 50]
    meaning = meanings(usual)
    if not {"X", "O"} & set(meaning.values()):
        return meanings(counts)
    numeric = meaning.get("1") == "X"
    for token in counts.keys() - set(usual):
        if token in (known := meanings([*usual, token])) and (not numeric or known.get("1") == "X"):
            meaning[token] = known[token]
    return meaning


def board_size(texts: Sequence[str]) -> int:
    """How many cells most of the texts have as boards, of whatever game, or else 0."""
    sizes = []
    for text in texts:
        with suppress(ValueError):
            sizes.append(len(board := board_of(text[:MAX_CHARACTERS], None)) * ("X" in board))
    size = mode(filter(None, sizes)) if any(sizes) else 0
    return size if size > 3 and sizes.count(size) >= len(texts) / 2 else 0


def planes_of(columns: Sequence[str]) -> list[str]:
    """With all of X's columns first, if their names take turns."""
    return sorted(columns, key=lambda name: bool(re.search("(?i)(?<![a-z])o(?![a-z])", name)))


def board_candidates(
    excerpt: Excerpt, game: Game, marks: Marks | None, insist: bool
) -> list[Layout]:
    """Each set of columns that could be a board. Unless we `insist`, play must reach most."""
    found = [
        Layout("boards", [name], bool(column_names.called(column_names.BOARD, [name])))
        for name in excerpt.names
        if not column_names.called(column_names.MOVE_VALUES, [name])
        and _holds_boards([name], excerpt, game, marks)
    ]
    families = column_names.numbered_families(excerpt.names) if excerpt.has_header else []
    for family in families:
        is_cells = len(family) == game.cells and _marked(family, excerpt, marks) > 0.7
        is_rows = game.grid and game.grid.rows == len(family) < game.cells
        is_planes = len(family) == 2 * game.cells and not "".join(excerpt.texts(*family)).strip(
            "01./"
        )
        if is_cells or is_planes or (is_rows and _holds_boards(family, excerpt, game, marks)):
            found.append(Layout("boards", planes_of(family) if is_planes else family))
    if not any(len(own.columns) > 1 for own in found):
        with suppress(*([] if insist else [NoughtsError])):
            found += [Layout("boards", own, False) for own in _windows(excerpt, game, marks)]
    # Masks of legal moves look like boards of nothing but X.
    real = [own for own in found if not _is_mask(own.columns, excerpt, game)]
    return real or found * insist


def _is_mask(columns: Sequence[str], excerpt: Excerpt, game: Game) -> bool:
    rows = [re.findall(r"\w", text.replace(".0", "")) for text in excerpt.texts(*columns)]
    ones = share(lambda row: {*row} <= {"0", "1"} and row.count("1") > 1, rows)
    has_others = any("-" in text for text in excerpt.texts(*columns))
    return ones > 0.5 and len(columns) <= game.cells and not (has_others or game.one_colour)


def _holds_boards(
    columns: Sequence[str], excerpt: Excerpt, game: Game, marks: Marks | None
) -> bool:
    texts = [text for text in excerpt.texts(*columns) if text]
    named = bool(column_names.called(column_names.BOARD, columns))
    if named and lost_zeros(texts):
        texts = [text.zfill(game.cells) for text in texts]
    return share(lambda text: is_board(text, game, marks), texts) > (0.2 if named else 0.49)


def lost_zeros(texts: Sequence[str]) -> bool:
    """Whether these are boards such as 000010200 that a spreadsheet has saved as numbers."""
    numbers = all(text == "0" or (text[:1] in "12" and not text.strip("012")) for text in texts)
    return numbers and any(len(text) > 2 for text in texts)


def _cells(columns: Sequence[str], excerpt: Excerpt, marks: Marks | None) -> list[list[str]]:
    """Each column's marks as X, O or a dot, with ? for anything else."""
    tokens = [[plain_mark(text) for text in excerpt.texts(name)] for name in columns]
    flat = [token for column in tokens for token in column]
    meaning = marks or common_meanings({token: flat.count(token) for token in set(flat)})
    return [[meaning.get(token, "?") for token in column] for column in tokens]


def _marked(columns: Sequence[str], excerpt: Excerpt, marks: Marks | None) -> float:
    cells = _cells(columns, excerpt, marks)
    boards = ["".join(row) for row in zip(*cells, strict=True)]
    played = any(board.strip(".?") for board in boards)
    known = share(lambda mark: mark != "?", "".join(boards))
    return known if played and share(lambda board: "?" not in board, boards) >= 0.5 else 0


def _windows(excerpt: Excerpt, game: Game, marks: Marks | None) -> list[list[str]]:
    """Neighbouring columns of marks. With more of them than cells, the rules must choose."""
    fits = {}
    for run in _runs(excerpt, game, marks):
        if len(run) > game.cells + 3:
            raise NoughtsError(
                f"{len(run)} columns hold marks, but {game.name} has {game.cells} cells."
                " Name the game with --game, or the board's columns with --boards FIRST:LAST."
            )
        for start in range(len(run) - game.cells + 1):
            window = run[start : start + game.cells]
            if _marked(window, excerpt, marks):
                boards = ["".join(row) for row in zip(*_cells(window, excerpt, marks), strict=True)]
                fits[tuple(window)] = share(lambda board: could_be_reached(board, game), boards)
    return [list(window) for window, fit in fits.items() if fit > max(fits.values()) - 0.15]


def _runs(excerpt: Excerpt, game: Game, marks: Marks | None) -> Iterator[list[str]]:
    run: list[str] = []
    other = r"id|index|class|label|winner|result|outcome|value|score|player|turn|(best)?move|tomove"
    for name in [*excerpt.names, None]:
        if (
            name
            and not column_names.called(other, [name])
            and _could_be_cell(name, excerpt, game, marks)
        ):
            run.append(name)
            continue
        while len(run) > game.cells and not any(excerpt.texts(run[-1])):
            run.pop()
        if len(run) >= game.cells:
            yield run
        run = []


def _could_be_cell(name: str, excerpt: Excerpt, game: Game, marks: Marks | None) -> bool:
    [cells] = _cells([name], excerpt, marks)
    numbers = {text.strip() for text in excerpt.texts(name) if text.strip().isdecimal()}
    if len(numbers) > 3 or (len(numbers) > 2 and excerpt.counts_rows(name)):
        return False
    return share(lambda mark: mark != "?", cells) > 0.6 or (
        len(numbers) == 1 and int(min(numbers)[:9]) <= game.cells and not marks
    )
