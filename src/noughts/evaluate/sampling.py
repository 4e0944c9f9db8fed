"""Games that an agent plays, where its lines cannot all be followed or its answers vary."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from noughts.evaluate.agent import Agent
from noughts.games.rules import DRAW, IN_PLAY
from noughts.runtime.arrays import Array
from noughts.solvers.batches.playing import Playing
from noughts.solvers.batches.referee import LegalMoves
from noughts.solvers.listing.policies import urgencies
from noughts.tablebase.oracle import Oracle
from noughts.tablebase.searcher import Effort, Progress

_AT_ONCE = 200  # So many games are held, and then graded together.


class Move(NamedTuple):
    game: int  # It is the game's place in its round.
    ply: int
    key: Any
    move: int


class Round(NamedTuple):
    games: list[list[int]]
    outcomes: Array
    agents_moves: list[Move]


class Match:
    """An agent may remember its game, so one ends before the next begins, except in a batch."""

    def __init__(
        self, oracle: Oracle, agent: Agent, opening: int, seed: int, progress: Progress
    ) -> None:
        """The opponent's first `opening` moves are random. The agent makes all of its own."""
        self._oracle, self._agent, self._opening, self._progress = oracle, agent, opening, progress
        self._seed, self._draws = seed, np.random.default_rng()
        oracle.hold_in_memory()  # A query for each move would be far too slow.

    def rounds(self, seat: int, opponent: str, games: int) -> Iterator[Round]:
        self._draws = np.random.default_rng(list(f"{self._seed}/{seat}/{opponent}".encode()))
        size = self._agent.batch or 1
        for done in range(0, games, max(size, _AT_ONCE)):
            count = min(max(size, _AT_ONCE), games - done)
            played = Round([[] for _ in range(count)], np.full(count, DRAW), [])
            for first in range(0, count, size):
                self._progress(f"games against {opponent}", done + first, games)
                self._play_out(played, np.arange(first, min(first + size, count)), seat, opponent)
            yield played

    def _play_out(self, played: Round, games: Array, seat: int, opponent: str) -> None:
        playing = Playing(self._oracle.referee, len(games))
        for ply in playing.plies():
            running = games[playing.running]
            legal = playing.legal.take(playing.positions)  # The agent is asked for each game.
            is_agents = legal.status == IN_PLAY + seat
            weights = np.ones(len(legal.moves))
            if is_agents.any():
                histories = [played.games[game] for game in running[is_agents]]
                answers = self._agent.weights(legal.of(is_agents), histories)
                weights[is_agents[legal.parents]] = answers
            if not is_agents.all() and opponent != "random" and ply >= 2 * self._opening:
                weights[~is_agents[legal.parents]] = self._replies(legal.of(~is_agents), opponent)
            chosen = playing.drawn(weights, self._draws)
            for row, move in enumerate(playing.legal.moves[chosen].tolist()):
                played.games[running[row]].append(move)
                if is_agents[row]:
                    played.agents_moves.append(Move(running[row], ply, legal.keys[row], move))
            playing.play(chosen)
        played.outcomes[games] = np.minimum(playing.status, DRAW)  # Endless play is a draw.

    def _replies(self, legal: LegalMoves, opponent: str) -> Array:
        """Where the oracle proves no move good, it plays tactically among those that may be."""
        merits = urgencies(legal)
        if opponent != "tactical":
            choices = self._oracle.choices(legal, Effort.KEEPING, doing=None)
            merits = np.where(choices.keeps_value, 9, np.where(choices.unsettled, merits, -9))
        return merits == legal.over_moves(np.maximum, merits)[legal.parents]
