"""The game that a user's file of rules declares."""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import factorial
from numbers import Integral
from pathlib import Path
from typing import Any

from noughts.errors import NoughtsError
from noughts.games.game import MAX_CELLS, Game, Trait
from noughts.games.own.graph import rows_with
from noughts.games.own.rules import PythonRules, Row, Sizes
from noughts.games.own.source import FUNCTIONS, Source
from noughts.games.own.survey import Survey, survey
from noughts.games.own.symmetry import DeclaredSymmetry
from noughts.games.own.view import DeclaredView
from noughts.games.own.watchdog import naming_when_stopped, stopping_hung_calls
from noughts.games.position import Position, marks_on
from noughts.games.rules import BOARD, IN_PLAY, MARKS, OUTCOMES
from noughts.games.view import View

MAX_MOVES, MAX_MEMORY, MAX_PLIES = 1_024, 100, 1_000
_TRAITS = {
    "no_repeats": {Trait.NO_REPEATS},
    "one_mark_a_ply": {Trait.NO_REPEATS, Trait.ONE_MARK_A_PLY},
}


def _are_numbers(value: Any, least: int, stop: int) -> bool:
    return all(isinstance(item, Integral) and least <= int(item) < stop for item in value)


@dataclass(frozen=True)
class RulesGame(Game):
    digest: str
    source: Source = field(repr=False, compare=False)
    # A game that is too large for a survey has its number of positions here once they are counted.
    counted: int | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Have another process run the file again."""
        return _loaded_again, (self.name, self.source.path, self.digest, self.counted)

    def declared(self, name: str, default: Any, is_sound: Callable[[Any], Any], form: str) -> Any:
        if name not in self.source.names:
            return default
        with suppress(TypeError):
            if is_sound(value := self.source.names[name]):
                return value
        raise self.source.fault(name, f"{name} must be {form}")

    @cached_property
    def rules(self) -> PythonRules:
        adds_marks = Trait.ONE_MARK_A_PLY in self.traits
        sizes = Sizes(
            cells=self.cells,
            limits=[len(MARKS)] * self.cells + self._limits,
            move_count=self.move_count,
            adds_marks=adds_marks,
            marks_its_cell=adds_marks and "MOVES" not in self.source.names,
            stores_mover=self._stores_mover,
            first_marks=marks_on(self.start.board),
        )
        return PythonRules(self.source, sizes, self._where, self._rules_for_kernels)

    def _where(self, row: Row, step: int) -> str:
        board, _, memory = self.position_at(row)
        remembering = f" with state {memory!r}" if memory else ""
        playing = f", playing {self.move_names[step]}" if step >= 0 else ""
        return f"It happens on {board}{remembering}{playing}."

    @cached_property
    def survey(self) -> Survey:
        with naming_when_stopped(self.name, "tried"):
            return survey(self)

    def _rules_for_kernels(self) -> Any:
        return self.survey.graph or self._compilation.for_one_thread()

    @cached_property
    def _compilation(self) -> Any:
        from noughts.games.own.compiler.entry import Compilation  # It loads Numba.

        return Compilation(self.rules)

    @cached_property
    def start(self) -> Position:
        return self.position_of("".join(_rows_of(self.source)), [0] * len(self.memory))

    @cached_property
    def move_names(self) -> Sequence[str]:
        def is_sound(names: Any) -> bool:
            are_plain = all(re.fullmatch("[A-Za-z0-9][A-Za-z0-9-]{0,19}", name) for name in names)
            is_list = isinstance(names, list | tuple) and 0 < len(names) <= MAX_MOVES
            return is_list and are_plain and len({*map(str.upper, names)}) == len(names)

        form = (
            f"a list of up to {MAX_MOVES:,} different names, each of up to 20 letters, digits"
            " and hyphens"
        )
        return self.declared("MOVES", list(map(str, range(self.cells))), is_sound, form)

    @property
    def has_fixed_names(self) -> bool:
        return not self.view.moves_are_cells

    @cached_property
    def traits(self) -> set[Trait]:
        form = f"a list that holds {' or '.join(map(repr, _TRAITS))}"
        names = self.declared("TRAITS", [], lambda names: _TRAITS.keys() >= set(names), form)
        return set[Trait]().union(*(_TRAITS[name] for name in names))

    @cached_property
    def _limits(self) -> list[int]:
        form = f"a list of up to {MAX_MEMORY} limits, each from 2 to 128"

        def is_sound(limits: Any) -> bool:
            return len(limits) <= MAX_MEMORY and _are_numbers(limits, 2, 129)

        return list(map(int, self.declared("MEMORY", [], is_sound, form)))

    @cached_property
    def _stores_mover(self) -> bool:
        return Trait.ONE_MARK_A_PLY not in self.traits or "next_player" in self.source.names

    @cached_property
    def memory(self) -> Sequence[range]:
        return list(map(range, self._limits + [2] * self._stores_mover))

    def position_of(self, board: str, memory: Sequence[int]) -> Position:
        numbers = super().position_of(board, memory[: len(self._limits)]).state
        return Position(
            board,
            state=f"{numbers} {OUTCOMES[memory[-1]]}".strip() if self._stores_mover else numbers,
        )

    def remembered(self, position: Position) -> list[int]:
        return super().remembered(
            position._replace(state=position.state.replace("first", "0").replace("second", "1"))
        )

    def row_of(self, position: Position) -> Row:
        return bytes([*map(MARKS.index, position.board), *self.remembered(position)])

    def position_at(self, row: Row) -> Position:
        return self.position_in([0] * BOARD + list(row))

    def positions_with(self, board: str) -> dict[Position, bool]:
        if not (graph := self.survey.graph):
            return super().positions_with(board)
        rows = rows_with(graph, bytes(map(MARKS.index, board)))
        return {self.position_at(row.tobytes()): True for row in rows}

    def position_stated(self, board: str, state: str) -> Position | None:
        position = super().position_stated(board, state)
        is_ruled_out = self.survey.graph and position not in self.positions_with(board)
        return None if is_ruled_out else position

    # Bounds, which are exact for a game that is small enough to survey

    @cached_property
    def stated_plies(self) -> int:
        """Return the most plies that the file allows a game."""
        if Trait.ONE_MARK_A_PLY in self.traits:
            return super().most_plies
        form = f"a whole number from 1 to {MAX_PLIES:,}"
        return self.declared(
            "MOST_PLIES", MAX_PLIES, lambda plies: _are_numbers([plies], 1, MAX_PLIES + 1), form
        )

    @cached_property
    def most_plies(self) -> int:
        if Trait.ONE_MARK_A_PLY in self.traits:
            return self.stated_plies
        return self.survey.longest or self.stated_plies

    @cached_property
    def most_positions(self) -> int:
        if self.survey.graph:
            return len(self.survey.graph.rows)
        fixed_cells = marks_on(self.start.board) if Trait.ONE_MARK_A_PLY in self.traits else 0
        return self.counted or super().most_positions // len(MARKS) ** fixed_cells

    @cached_property
    def most_sequences(self) -> int:
        if self.survey.sequences:
            return self.survey.sequences
        marks_cells = self.rules.sizes.marks_its_cell
        return factorial(self.most_plies) if marks_cells else super().most_sequences

    @property
    def can_be_listed(self) -> bool:
        return bool(self.survey.graph or self.counted) or self.has_short_keys

    @cached_property
    def symmetry(self) -> DeclaredSymmetry:
        return DeclaredSymmetry(self)

    @cached_property
    def view(self) -> View:
        rows = _rows_of(self.source)
        return DeclaredView(self, (len(rows), len(rows[0])))


def _rows_of(source: Source) -> list[str]:
    start = source.names["START"]
    rows = (
        re.findall(r"[^/\n]+", re.sub(r"[ \t\r]", "", start).upper())
        if isinstance(start, str)
        else []
    )
    if (
        len(set(map(len, rows))) != 1
        or set("".join(rows)) - set(MARKS)
        or len("".join(rows)) > MAX_CELLS
    ):
        raise source.fault(
            "START",
            f"START must be up to {MAX_CELLS:,} cells as X, O or a dot, in rows of one length"
            " with /"
            ' between them, such as ".../.../..."',
        )
    return rows


def load_rules(name: str, path: Path) -> RulesGame:
    """Run a file of rules, and return its game. The path must come from the user's own config."""
    with naming_when_stopped(name, "loaded"):
        source = Source(path)
    for required in ("START", "legal_moves", "play", "outcome"):
        if required not in source.names:
            cause = f"it has no {required}. A game needs START, legal_moves, play and outcome"
            raise source.fault(None, cause)
    for function, parameters in FUNCTIONS.items():
        try:
            if function in source.names:
                inspect.signature(source.names[function]).bind(*parameters.split())
        except (TypeError, ValueError):
            cause = f"it must be written `def {function}({parameters})`"
            raise source.fault(function, cause) from None
    game = RulesGame(name, len("".join(_rows_of(source))), source.digest, source)
    with stopping_hung_calls(PythonRules.__module__):
        if game.rules.outcome(game.row_of(game.start)) != IN_PLAY:
            raise source.fault("outcome", "it says that the game is over at START")
    return game


@cache
def _loaded_again(name: str, path: Path, digest: str, counted: int | None) -> RulesGame:
    game = load_rules(name, path)
    if game.digest != digest:
        raise NoughtsError(
            f"{path} changed during the build, or differs each time that it runs. Build again."
        )
    return replace(game, counted=counted)


def rules_needed(name: str) -> NoughtsError:
    return NoughtsError(
        f"This needs the rules of {name}, and a dataset never brings code to run. List it in your"
        f" ./config.yaml as {{name: {name}, rules: FILE.py}}, or name such a config with --config."
        " SQL needs no rules."
    )
