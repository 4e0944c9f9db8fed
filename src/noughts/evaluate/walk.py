"""Every position that an agent can reach from one seat, against any opponent."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from noughts.errors import NoughtsError
from noughts.evaluate.agent import Agent
from noughts.evaluate.steadiness import Steadiness
from noughts.games.game import Trait
from noughts.games.rules import DRAW, IN_PLAY
from noughts.solvers.arrays import Array, distinct
from noughts.solvers.policies import Ply, urgencies
from noughts.solvers.referee import Referee
from noughts.tablebase.lookup import Choices, Lookup

MOST_POSITIONS = 12_000_000


class Layer(NamedTuple):
    """The positions after some number of moves. Of the agent's moves it has those with weight."""

    keys: Array
    ply: Ply
    moves: Array
    errs: Array  # for each position, whether the agent may give up value there
    at_errors: Choices  # of those positions


def layers(lookup: Lookup, agent: Agent, seat: int, steadiness: Steadiness) -> Iterator[Layer]:
    """Where play can repeat, it is stopped as a draw after the game's `most_plies`."""
    game, keys, scores, reached = lookup.game, lookup.start, lookup.start_score, 0
    known: dict[bytes, tuple[Layer, Array, Array]] = {}  # layers soon come round again
    may_repeat = Trait.NO_REPEATS not in game.traits

    def answers(keys: Array, choices: Choices) -> Array:
        weights = agent.weights(keys, choices.fork, once=may_repeat)
        steadiness.note(keys, choices, weights)
        return weights

    for ply in range(game.most_plies + 1):
        if (name := keys.tobytes()) not in known:
            if (reached := reached + len(keys)) > MOST_POSITIONS:
                raise NoughtsError(
                    f"The agent can reach over {MOST_POSITIONS:,} positions of {game.name}, which"
                    " is the limit. Have it give weight to fewer moves, or choose a smaller game."
                )
            choices = lookup.choices(ply, keys, scores)
            known = known if may_repeat else {}
            known[name] = _step(lookup, keys, choices, seat, answers)
        layer, keys, scores = known[name]
        if ply == game.most_plies:
            status = np.minimum(layer.ply.status, DRAW)
            layer = layer._replace(ply=Ply(status, *(of_moves[:0] for of_moves in layer.ply[1:])))
        yield layer
        if not len(keys):
            return


def _step(
    lookup: Lookup,
    keys: Array,
    choices: Choices,
    seat: int,
    answers: Callable[[Array, Choices], Array],
) -> tuple[Layer, Array, Array]:
    """A layer, and the keys and scores of the next."""
    fork, parents = choices.fork, choices.fork.parents
    own, weights = fork.status == IN_PLAY + seat, np.ones(len(parents))
    weights[own[parents]] = answers(keys[own], choices.of(own))
    made = np.flatnonzero(weights)
    parents, keeps_value = parents[made], choices.keeps_value[made]
    next_keys, children = distinct(fork.children[made])
    next_scores = np.empty(len(next_keys), np.uint8)
    next_scores[children] = choices.scores[made]
    in_play = fork.status >= IN_PLAY
    ply = Ply(
        fork.status,
        parents.searchsorted(np.flatnonzero(in_play)),
        (in_play.cumsum(dtype=np.int32) - 1)[parents],
        fork.status[parents] - IN_PLAY,
        children.astype(np.int32),
        keeps_value,
        urgencies(Referee(lookup.game), keys, fork)[made],
        weights[made],
    )
    errs = own & (np.bincount(parents[~keeps_value], minlength=len(keys)) > 0)
    return Layer(keys, ply, fork.moves[made], errs, choices.of(errs)), next_keys, next_scores


def shortest_loss(walked: list[Layer], seat: int) -> list[int] | None:
    """The moves of a shortest game that the agent can lose."""
    for length, layer in enumerate(walked):
        if len(lost := np.flatnonzero(layer.ply.status == 1 - seat)):
            moves, at = [], lost[0]
            for before in reversed(walked[:length]):
                move = int(np.argmax(before.ply.children == at))
                moves.append(int(before.moves[move]))
                at = np.flatnonzero(before.ply.status >= IN_PLAY)[before.ply.parents[move]]
            return moves[::-1]
    return None
