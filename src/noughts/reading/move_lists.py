"""Cutting a column of whole games into lists of moves."""

import re
from collections.abc import Sequence
from statistics import mode

import polars as pl

from noughts.formats.columns import as_text
from noughts.games.game import Game
from noughts.notation.board_text import MAX_CHARACTERS
from noughts.notation.move_text import split_moves, style_of
from noughts.reading.sample import spread

_MOVES = {
    "cells": "[xoXO]?[0-9]{1,3}",
    "digits": "[0-9]",
    "letters": "[a-wA-W][0-9]{1,2}",
    "pairs": "[0-9]{1,2}(?:, ?|-)[0-9]{1,2}",
}


class ListSplitter:
    """Polars splits the rows that are punctuated like a long one, and Python the others."""

    def __init__(self, columns: Sequence[pl.Series], game: Game) -> None:
        self._game = game
        some = pl.concat(as_text(column[spread(len(column))]) for column in columns)
        texts = some.drop_nulls().str.head(2_000).to_list() or [""]
        telling = [text for text in texts if not self._is_short(text)] or texts
        self._style = mode(style_of(text, game) for text in telling)
        example = max((text for text in telling if style_of(text, game) == self._style), key=len)
        self._move, self._gaps = _MOVES[self._style], re.split(_MOVES[self._style], example)
        is_plain = all(re.fullmatch(r"""-|[\s,;|/\[\]()"']*""", gap) for gap in self._gaps)
        count = len(self._slowly(example))
        if not (is_plain and len(self._gaps) == count + 1 > 2 and self._gaps[0] != "-"):
            self._gaps = ["\0", "\0"]

    def _is_short(self, text: str) -> bool:
        """1,2 could be one move or two, and 12 likewise, so the other rows must decide."""
        return len(re.findall("[0-9]", text)) <= len(self._game.axes)

    def split(self, column: pl.Series) -> pl.Series:
        if isinstance(column.dtype, pl.List | pl.Array):
            return column.arr.to_list() if isinstance(column.dtype, pl.Array) else column
        texts = as_text(column).fill_null("")
        opening, between, closing = self._gaps[0], self._gaps[1], self._gaps[-1]
        start, gap, end = map(pl.escape_regex, (opening, between, closing))
        fits = texts.str.contains(f"^{start}{self._move}(?:{gap}{self._move})*{end}$")
        lists = texts.str.strip_prefix(opening).str.strip_suffix(closing).str.split(between)
        if len(others := texts.filter(~fits).unique()):
            slow = pl.Series(
                ["\0".join(self._slowly(text)) or None for text in others], dtype=pl.String
            )
            return lists.zip_with(
                fits, texts.replace_strict(others, slow, default=None).str.split("\0")
            )
        return lists

    def _slowly(self, text: str) -> list[str]:
        if len(text) > MAX_CHARACTERS:
            return [text[:40] + "…"]
        style = style_of(text, self._game)
        if self._is_short(text) and "letters" not in (style, self._style):
            style = self._style
        return split_moves(text, self._game, style)
