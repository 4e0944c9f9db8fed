"""Boards as text: a label on each cell, with the cells' numbers beside or below them."""

from collections.abc import Callable, Sequence
from itertools import product

PAGE_WIDTH = 100
_LISTED_COLUMNS = 10


def in_rows(cols: int, labels: Sequence[str]) -> list[str]:
    return _with_numbers(labels, lambda texts: _rows(texts, cols))


def in_blocks(title: str, rows: int, cols: int, labels: Sequence[str]) -> list[str]:
    size, (above, below) = rows * cols, _aligned(labels)
    blocks = [
        [
            f"{title} {at // size}",
            *_rows(above[at : at + size], cols),
            "",
            *_rows(below[at : at + size], cols),
        ]
        for at in range(0, len(labels), size)
    ]
    across = max(1, PAGE_WIDTH // (max(map(len, blocks[-1])) + 4))
    bands = [_beside(blocks[at : at + across], " " * 4) for at in range(0, len(blocks), across)]
    return [line for band in bands for line in ("", *band)][1:]


def in_fields(n: int, layers: int, labels: Sequence[str]) -> list[str]:
    """A cube of cubes is drawn a layer at a time: each layer of fields has as many of squares."""

    def picture(texts: Sequence[str]) -> list[str]:
        fields = [_rows(texts[at : at + n * n], n) for at in range(0, len(texts), n * n)]
        bands = [_beside(fields[at : at + n], " | ") for at in range(0, len(fields), n)]
        rule = "-+-".join(["-" * len(fields[0][0])] * n)
        return [line for band in bands for line in (rule, *band)][1:]

    if layers == 1:
        return _with_numbers(labels, picture)
    lines, flat = list[str](), n * n
    for outer, inner in product(range(layers), repeat=2):
        starts = (((outer * flat + field) * layers + inner) * flat for field in range(flat))
        cells = [cell for start in starts for cell in range(start, start + flat)]
        lines += ["", f"layer {outer} of the fields, layer {inner} of their squares"]
        lines += _with_numbers([labels[cell] for cell in cells], picture, cells)
    return lines[1:]


def listed(labels: Sequence[str]) -> list[str]:
    """Draw a game that has no shape."""
    above, below = (_rows(texts, _LISTED_COLUMNS) for texts in _aligned(labels))
    return [line for pair in zip(above, below, strict=True) for line in ("", *pair)][1:]


def _with_numbers(
    labels: Sequence[str], picture: Callable[[list[str]], list[str]], cells: Sequence[int] = ()
) -> list[str]:
    numbers = list(map(str, cells or range(len(labels))))
    pictures = [picture(_padded(texts)) for texts in (labels, numbers)]
    beside = _beside(pictures, " " * 6)
    return beside if len(beside[0]) <= PAGE_WIDTH else [*pictures[0], "", *pictures[1]]


def _aligned(labels: Sequence[str]) -> tuple[list[str], list[str]]:
    """Pad the labels and the cells' numbers to one width."""
    padded = _padded([*labels, *map(str, range(len(labels)))])
    return padded[: len(labels)], padded[len(labels) :]


def _beside(blocks: Sequence[list[str]], gap: str) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    return [gap.join(map(str.ljust, row, widths)) for row in zip(*blocks, strict=True)]


def _padded(texts: Sequence[str]) -> list[str]:
    width = max(2, *map(len, texts))
    return [text.rjust(width) for text in texts]


def _rows(texts: Sequence[str], columns: int) -> list[str]:
    return [" ".join(texts[at : at + columns]) for at in range(0, len(texts), columns)]
