"""A game's cells, lines, symmetries and traits, and what was decided of each method beforehand."""

from pathlib import Path

from noughts.games.game import Game
from noughts.schema.catalogue import CELLS, LINES, METHODS, MOVE_NAMES, SYMMETRIES
from noughts.schema.working import TRAITS
from noughts.store.parquet import write_rows
from noughts.views.families import view_of

WRITES = [table.name for table in (METHODS, CELLS, MOVE_NAMES, LINES, SYMMETRIES, TRAITS)]


def describe(game: Game, verdicts: list[tuple[str, bool, str]], **files: Path) -> None:
    tables = {
        METHODS: [dict(zip(METHODS.names[1:], verdict, strict=True)) for verdict in verdicts],
        CELLS: [{"cell": cell, **row} for cell, row in enumerate(view_of(game).cell_facts())],
        MOVE_NAMES: [{"move": move, "name": name} for move, name in enumerate(game.move_names)],
        LINES: [{"line": line, **row} for line, row in enumerate(view_of(game).line_facts())],
        SYMMETRIES: [
            {"symmetry": number, "name": name, "images": images}
            for number, (images, name) in enumerate(game.symmetry.named.items())
        ],
        TRAITS: [{"trait": name} for name in sorted(trait.name for trait in game.traits)],
    }
    for table, rows in tables.items():
        write_rows(table, files[table.name], rows, game.name)
