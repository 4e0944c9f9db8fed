"""Fast random games of notakto on several boards."""

from collections.abc import Callable

import numpy as np

from noughts.games.lines import LineGame
from noughts.games.playouts import bit_of, fills_a_mask, line_masks, record, swap_items
from noughts.runtime.arrays import Array
from noughts.runtime.compiled import kernel
from noughts.runtime.randomness import below


def games_of(one_board: LineGame, boards: int) -> Callable[[Array, int, Array], None]:
    masks = line_masks(one_board.cells, one_board.lines)
    return lambda random, games, tally: _play_boards(random, games, masks, boards, tally)


@kernel
def _play_boards(state: Array, games: int, masks: Array, boards: int, tally: Array) -> None:
    """The cells come in a random order, and dead ones are passed over."""
    size = len(masks)
    order, marks = np.arange(boards * size), np.empty(boards, np.uint64)
    is_dead, opening = np.empty(boards, np.bool_), np.zeros(2, np.int64)
    for _ in range(games):
        for board in range(boards):
            marks[board], is_dead[board] = 0, False
        alive, drawn, ply = boards, 0, 0
        while alive:
            swap_items(order, drawn, drawn + below(state, len(order) - drawn))
            board, square = divmod(order[drawn], size)
            if not is_dead[board]:
                if ply < 2:
                    opening[ply] = order[drawn]
                marks[board] |= bit_of(square)
                is_dead[board] = fills_a_mask(masks, square, marks[board])
                alive, ply = alive - is_dead[board], ply + 1
            drawn += 1
        record(tally, opening[0], opening[1], ply, ply & 1)
