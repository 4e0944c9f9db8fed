"""Between Arrow columns and NumPy arrays, without a Python object for each row."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from noughts.games.game import Game
from noughts.games.rules import IN_PLAY, OUTCOMES
from noughts.solvers.arrays import Array
from noughts.solvers.keys import Keys


def text_column(letters: Array) -> pa.Array:
    """One string for each row of ASCII bytes."""
    rows, width = letters.shape
    offsets = np.arange(0, (rows + 1) * width, width, dtype=np.int32)
    return pa.StringArray.from_buffers(rows, pa.py_buffer(offsets), pa.py_buffer(letters))


def letters_of(texts: pa.Array | pa.ChunkedArray, width: int) -> Array:
    """The reverse, for strings of one width."""
    fixed = texts.cast(pa.binary(width))
    fixed = fixed.combine_chunks() if isinstance(fixed, pa.ChunkedArray) else fixed
    letters = np.frombuffer(fixed.buffers()[1] or b"", np.uint8)
    return letters[fixed.offset * width :][: len(fixed) * width].reshape(-1, width)


def keys_in(rows: pa.Table | pa.RecordBatch, keys: Keys, prefix: str = "") -> Array:
    """Of rows of `positions`, which need a sent_to or a state only if the game has any."""
    sent_to = rows[f"{prefix}sent_to"].to_numpy() if keys.game.sends else None
    found = keys.of(letters_of(rows[f"{prefix}board"], keys.cells), sent_to)
    if keys.game.notes:
        found |= keys.of_noted(_noted_cells(rows[f"{prefix}state"], keys.game))
    return found


def _noted_cells(states: pa.Array | pa.ChunkedArray, game: Game) -> Array:
    """Padded with -1. A solved game's states are numbers of one width, with a space between."""
    digits = len(game.state_text([0]))
    width = game.notes * (digits + 1)
    padded = letters_of(pc.ascii_rpad(states, width), width)
    words = padded.reshape(-1, game.notes, digits + 1)[..., :digits]
    numbers = (words - ord("0")) @ 10 ** np.arange(digits)[::-1]
    return np.where(words[..., 0] == ord(" "), -1, numbers)


def position_columns(keys: Keys, own: Array, prefix: str = "") -> dict[str, pa.Array]:
    """The reverse."""
    states = pa.array(keys.states(own), pa.string()) if keys.game.notes else None
    return {
        f"{prefix}board": text_column(keys.letters(own)),
        f"{prefix}sent_to": pa.array(keys.sent_to(own)),
        f"{prefix}state": constant_column("", len(own)) if states is None else states,
    }


def status_columns(status: Array) -> dict[str, pa.Array]:
    return {
        "to_move": label_column([None] * IN_PLAY + list(OUTCOMES[:2]), status),
        "outcome": label_column([*OUTCOMES, None, None], status),
    }


def label_column(labels: Sequence[str | None], codes: Array) -> pa.Array:
    return pa.array(labels, pa.string()).take(codes)


def constant_column(text: str, rows: int) -> pa.Array:
    return pa.repeat(pa.scalar(text, pa.string()), rows)


def list_column(padded: Array) -> pa.Array:
    """One list for each row, without the negative numbers that pad it."""
    kept = padded >= 0
    offsets = np.concatenate([[0], np.cumsum(kept.sum(axis=1))]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, padded[kept].astype(np.int32))
