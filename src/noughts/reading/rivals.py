"""Which readings the evidence leaves standing, and what to ask if there are several."""

from collections.abc import Callable, Sequence
from itertools import groupby

from noughts.errors import NoughtsError
from noughts.formats.table import Header
from noughts.notation.evidence import Fit, beats
from noughts.reading.options import Reading, Standing


def explains(reading: Reading) -> bool:
    """Where a name vouches for the columns, rows that break the rules are the user's to see."""
    if reading.layout.standing < Standing.NAMED:
        is_most = reading.share(Fit.LEGAL) >= 0.5 and reading.share(Fit.UNREACHABLE) > 0.5
        return is_most and reading.table.header != Header.LIKE_DATA
    are_planes = len(reading.layout.columns) == 2 * reading.game.cells
    least = 0.5 if are_planes else 0.25 if reading.layout.kind == "long" else 0
    return reading.share(Fit.UNREACHABLE) >= 0.5 and reading.share(Fit.LEGAL) >= least


def rivals_among(
    tried: Sequence[Reading], will_do: Callable[[Reading], bool] = explains
) -> list[Reading]:
    """Return one reading for each result that is still possible."""
    pool, rivals = list[Reading](), list[Reading]()
    for _, group in groupby(tried, lambda own: (own.table, own.game, own.layout)):
        if any(map(will_do, ways := _unbeaten(list(group)))):
            pool += [own for own in ways if own.is_usual and will_do(own)] or ways
    pool = [own for own in pool if not any(_is_part(own, other) for other in pool)]
    # Another sheet holds other data, so it is never outranked.
    for _, group in groupby(pool, lambda own: own.table.options.sheet):
        sheet = list(group)
        best = max(_rank(own, sheet) for own in sheet)
        for own in _unbeaten([own for own in sheet if _rank(own, sheet) == best]):
            if all((own.game, own.result) != (other.game, other.result) for other in rivals):
                rivals.append(own)
    return rivals


def _unbeaten(readings: Sequence[Reading]) -> list[Reading]:
    """Only readings of the same text compete. Two columns can both hold boards."""

    def outdoes(one: Reading, other: Reading) -> bool:
        competes = one.table is not other.table or one.overlaps(other)
        return competes and len(one.fits) == len(other.fits) and beats(one.fits, other.fits)

    return [own for own in readings if not any(outdoes(other, own) for other in readings)]


def _is_part(part: Reading, whole: Reading) -> bool:
    """One player's moves, or one row of a board, can pass for a whole game."""
    is_whole = whole.layout.kind in ("split", "boards") and len(whole.layout.columns) > 1
    return part.layout.kind == "listed" and is_whole and part.overlaps(whole)


def _rank(reading: Reading, pool: Sequence[Reading]) -> tuple[float, int]:
    """Rank by how sure the header is, and then by whether a name vouches for legal rows."""
    table, layout, header = reading.table, reading.layout, float(reading.table.header)
    ways = [own for own in pool if own.table is table and own.layout == layout]
    if any(own.table is table and own.layout.standing == Standing.NAMED for own in pool):
        header = Header.CERTAIN
    elif header == Header.NONE and any(fit >= Fit.LEGAL for own in ways for fit in own.fits[:1]):
        # A first row that plays well is data, unless it is as blank as a row of cells' numbers.
        header = Header.COUNTS_UP - 0.5 * (reading.result[0] == reading.game.start.board)
    is_legal = any(own.share(Fit.LEGAL) >= 0.5 for own in ways)
    is_named = layout.standing >= Standing.NAMED and is_legal
    return header, is_named + (is_named and layout.columns[0] in table.rows)


def only(rivals: Sequence[Reading]) -> Reading:
    """Ask for the broadest option on which the rivals differ, if there is one."""
    for part in rivals[0].as_options():
        ways = list(dict.fromkeys(own.as_options()[part] for own in rivals))
        if len(ways) > 1 and all(ways):
            cause = "The file can be read in more than one way"
            if part == "first cell":
                cause = "No move shows" if rivals[0].fits == rivals[1].fits else "It is not clear"
                cause += " whether the numbering starts from 0 or from 1"
            raise NoughtsError(f"{cause}. Say which with {' or '.join(ways[:4])}.")
    return rivals[0]
