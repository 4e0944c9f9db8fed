"""Only six cells in the middle of a wide board are open, and four sets of them win."""

from noughts import CROSS, DRAW, EMPTY, FIRST, IN_PLAY, NOUGHT, SECOND

START = "/".join(["......."] * 6)
OPEN = {16, 17, 18, 23, 24, 25}
WINS = {frozenset(line) for line in ([16, 17, 18], [23, 24, 25], [16, 24], [18, 24])}
SYMMETRIES = [[cell + 6 - 2 * (cell % 7) for cell in range(42)]]
TRAITS = ["one_mark_a_ply"]
OWNERS = {CROSS: FIRST, NOUGHT: SECOND}


def legal_moves(state, player):
    yield from (cell for cell in OPEN if state[cell] == EMPTY)


def play(state, player, move):
    state[move] = CROSS if player == FIRST else NOUGHT


def outcome(state, player):
    held = {mark: {cell for cell in OPEN if state[cell] == mark} for mark in OWNERS}
    winners = (OWNERS[mark] for mark in held if any(line <= held[mark] for line in WINS))
    return next(winners, IN_PLAY if any(legal_moves(state, player)) else DRAW)
