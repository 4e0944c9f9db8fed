"""Exact endings of several notakto boards, from those of one board at a time.

Random play fills each board in a random order, whatever it does on the others. So the boards'
lengths are independent, and the game's length is their sum. A polynomial here is a list by length.
"""

import collections
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import zip_longest
from math import comb, factorial, prod

from noughts.games.game import Game
from noughts.games.lines import LineGame
from noughts.games.position import Position, marks_on
from noughts.games.shortcuts import Ending, PlyCounts

Polynomial = tuple[int, ...]


@cache
def _endings(game: Game, board: str) -> Polynomial:
    after = [game.play(Position(board), move) for move in game.legal_moves(Position(board))]
    lengths = zip_longest(*(_endings(game, own.board) for own in after), fillvalue=0)
    return (0, *map(sum, lengths)) if after else (1,)


@lru_cache(maxsize=1024)
def _product(factors: tuple[Polynomial, ...], interleaved: bool) -> Polynomial:
    """Multiply polynomials. If `interleaved`, they count move orders, which shuffle together."""
    if not factors:
        return (1,)
    rest, last = _product(factors[:-1], interleaved), factors[-1]
    product = [0] * (len(rest) + len(last) - 1)
    for j, b in enumerate(last):
        for i, a in enumerate(rest if b else ()):
            product[i + j] += a * (b * comb(i + j, j) if interleaved else b)
    return tuple(product)


class SumCounter:
    account, share_of_limit = "the lengths of one board, combined", 0

    def __init__(self, game: LineGame, one_board: LineGame, position: Position) -> None:
        self._game = game
        self._one_board = one_board
        self._position = position

    def endings(self, first_move: int | None = None) -> Iterator[Ending]:
        game, at = self._game, self._position
        at = at if first_move is None else game.play(at, first_move)
        size = self._one_board.cells
        parts = (at.board[first : first + size] for first in range(0, game.cells, size))
        boards = [(part.count("."), _endings(self._one_board, part)) for part in parts]
        # With the commonest first, the positions after different moves share most of a product.
        boards = [
            own for own, times in collections.Counter(boards).most_common() for _ in range(times)
        ]
        sequences = _product(tuple(lengths for _, lengths in boards), True)
        orderings = tuple(
            tuple(count * factorial(empty - length) for length, count in enumerate(lengths))
            for empty, lengths in boards
        )
        shuffles = factorial(at.board.count(".")) // prod(factorial(empty) for empty, _ in boards)
        for length, weight in enumerate(_product(orderings, False)):
            if weight:
                ply = marks_on(at.board) + length
                yield Ending(ply, game.winner(ply), sequences[length], weight * shuffles)

    def plies(self) -> Iterator[PlyCounts]:
        one, layer, layers = (
            self._one_board,
            collections.Counter([self._one_board.start]),
            [],
        )
        while layer:
            after = collections.Counter[Position]()
            for position, paths in layer.items():
                after.update({one.play(position, m): paths for m in one.legal_moves(position)})
            layers.append((layer.total(), len(layer), sum(not one.legal_moves(p) for p in layer)))
            layer = after
        orders, positions, finished = (
            _product((own,) * (self._game.cells // self._one_board.cells), interleaved)
            for own, interleaved in zip(
                zip(*layers, strict=True), (True, False, False), strict=True
            )
        )
        for ply, count in enumerate(positions):
            yield PlyCounts(ply, orders[ply], count - finished[ply], count)
