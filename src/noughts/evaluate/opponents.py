"""The opponents that an agent meets in sampled games."""

import numpy as np

from noughts.runtime.arrays import Array
from noughts.solvers.batches.referee import LegalMoves
from noughts.solvers.listing.policies import opponents, urgencies
from noughts.tablebase.oracle import Oracle
from noughts.tablebase.searcher import Effort

_PROVED = 9  # A move that is proved good or bad stands above or below every urgency.


def opponents_of(oracle: Oracle) -> list[str]:
    if not oracle.is_listed:
        return ["random", "tactical", "oracle"]
    return [name for name in opponents(oracle.game) if name != "exploit"]


def replies(oracle: Oracle, legal: LegalMoves, opponent: str) -> Array:
    """Return a mask of the moves among which an opponent draws.

    Where the oracle proves no move good, it plays tactically among those that may be.
    """
    if opponent == "random":
        return np.ones(len(legal.moves), bool)
    if opponent == "tactical":
        return _highest(legal, urgencies(legal))
    choices = oracle.choices(legal, Effort.KEEPING, doing=None)
    if not choices.unsettled.any():
        return _highest(legal, choices.keeps_value)
    unproved = np.where(choices.unsettled, urgencies(legal), -_PROVED)
    return _highest(legal, np.where(choices.keeps_value, _PROVED, unproved))


def _highest(legal: LegalMoves, merits: Array) -> Array:
    return merits == legal.over_moves(np.maximum, merits)[legal.parents]
