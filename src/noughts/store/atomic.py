"""Files that appear whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noughts.runtime.stopping import cleaning_up, interrupt_if_stopping
from noughts.store.paths import SCRATCH


@contextmanager
def replacing(target: Path, scratch: Path = Path(SCRATCH), durable: bool = True) -> Iterator[Path]:
    """Yield a path to write, which takes the target's place and permissions if all goes well.

    It is kept apart from the target because a stray file in a table's folder breaks readers.
    A durable file is forced to disk first, so that a power cut cannot leave it hollow.
    """
    scratch.mkdir(parents=True, exist_ok=True)
    draft = scratch / f".{uuid.uuid4().hex}{target.suffix}"

    def remove_draft() -> None:
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)  # A failed DuckDB leaves it.

    with cleaning_up(remove_draft):
        yield draft
        interrupt_if_stopping()  # The draft may have been cut short.
        if durable:
            with draft.open("rb") as written:
                os.fsync(written.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)


def write_text(target: Path, text: str, scratch: Path = Path(SCRATCH)) -> None:
    with replacing(target, scratch) as draft:
        draft.write_text(text, encoding="utf-8")
