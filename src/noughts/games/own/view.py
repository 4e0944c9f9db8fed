"""How the game of a file of rules is put to people."""

import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from noughts.games.position import Position
from noughts.games.rules import FIRST, SECOND
from noughts.games.view import View

if TYPE_CHECKING:
    from noughts.games.own.game import RulesGame


class DeclaredView(View):
    game: "RulesGame"

    def __init__(self, game: "RulesGame", sides: tuple[int, int]) -> None:
        super().__init__(game, sides)
        lines = game.source.names.get("LINES", ())
        self.has_own_labels = "labels" in game.source.names
        with suppress(TypeError):  # The name may be in use for something else.
            if all(len(line) and set(line) <= set(range(game.cells)) for line in lines):
                self.lines = sorted({tuple(sorted(map(int, line))) for line in lines})

    @cached_property
    def marks_name_players(self) -> bool:  # type: ignore[override]
        """It only chooses the words for the players, so a few random games are evidence enough."""
        added = {
            (self.game.mover(before), mark)
            for before, _, after in self._random_steps(100)
            for mark in "XO"
            if after.board.count(mark) > before.board.count(mark)
        }
        return added == {(FIRST, "X"), (SECOND, "O")}

    @property
    def in_words(self) -> str:
        return " ".join((self.game.source.names.get("__doc__") or "").split())

    def memory_in_words(self, position: Position) -> str:
        numbers = " ".join(re.findall("[0-9]+", position.state))
        return numbers and f"The game remembers {numbers}."

    def labels(self, position: Position) -> list[str]:
        game = self.game
        if not (label := game.source.names.get("labels")):
            return super().labels(position)
        slots = list(game.row_of(position)[: len(game.rules.sizes.limits)])
        try:
            labels = list(map(str, label(slots)))
        except Exception as error:
            raise game.source.raised(error, "labels") from None
        if len(labels) != game.cells:
            raise game.source.fault("labels", "it must return a text for each cell")
        return labels
