"""The exact, queryable dataset of tic-tac-toe and its relatives."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from noughts.errors import NoughtsError

if TYPE_CHECKING:
    from noughts.dataset import Dataset
    from noughts.games.rings import RingGroup
    from noughts.store.exact import read_exact

__all__ = ["Dataset", "NoughtsError", "RingGroup", "open", "read_exact"]

# Loaded on first use, because every job and `noughts --help` import this package.
_HOMES = {
    "Dataset": "noughts.dataset",
    "RingGroup": "noughts.games.rings",
    "read_exact": "noughts.store.exact",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'noughts' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def open(path: str | os.PathLike[str] | None = None) -> "Dataset":
    """Open a data folder or a noughts.duckdb, read-only. The default is NOUGHTS_DATA or ./data."""
    from noughts.dataset import Dataset

    return Dataset(path)
