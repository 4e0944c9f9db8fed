"""The traits of games, in words."""

from noughts.games.game import Trait

_PHRASES = {
    Trait.NO_REPEATS: "play that cannot repeat a position",
    Trait.CAN_REPEAT: "play that can go on for ever",
    Trait.ONE_MARK_A_PLY: "each move to add one mark to the board",
    Trait.MARKS_ALTERNATE: "X and O to be added in turn to an empty board",
    Trait.DRAWS_FILL_THE_BOARD: "every draw to fill the board",
    Trait.LINE_WINS: "a game that is won by making a line",
    Trait.FREE_PLACEMENT: "every empty cell to be a legal move",
    Trait.EXTRA_MARK_NEVER_HURTS: "a game in which an extra mark never hurts",
    Trait.ADDED_MARK_IS_A_MOVE: "any mark that leads from one position to another to be a move",
    Trait.PLAIN_GRID: "a plain grid with two kinds of mark",
}


def needed(trait: Trait) -> str:
    """Return the words for a trait that finish the sentence "The method needs..."."""
    return _PHRASES[trait]
