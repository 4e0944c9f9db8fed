"""Some moves of random games, as examples of how a game goes."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from noughts.games.game import Game
from noughts.games.position import Position


class PlayedMove(NamedTuple):
    before: Position
    move: int
    after: Position


def random_moves(game: Game, count: int) -> Iterator[PlayedMove]:
    """Yield the moves of one random game after another. They are the same at every call."""
    dice = random.Random(1)
    position = game.start
    for _ in range(count):
        before = position if game.legal_moves(position) else game.start
        move = dice.choice(game.legal_moves(before))
        position = game.play(before, move)
        yield PlayedMove(before, move, position)
