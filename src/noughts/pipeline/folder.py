"""Which folder a build may write to, and that only one does at a time."""

import errno
import os
import shutil
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from noughts.errors import NoughtsError
from noughts.store import paths
from noughts.store.manifest import WORKING, NewerFormat, read_manifest
from noughts.store.seals import SEALS


def refuse_unless_ours(folder: Path) -> None:
    """A build may write to an empty folder, or to a dataset in a format that it knows."""
    try:
        published = WORKING in read_manifest(folder)
    except NewerFormat:
        raise
    except NoughtsError:
        if (folder / paths.LOCK).exists() or any(
            folder.glob(f"{paths.job_folder('*', '*', '*')}/{SEALS}")
        ):
            return
        names = (file.name for file in folder.glob("[!.]*"))
        if others := sorted(set(names) - {"README.md", "lost+found", paths.DATABASE}):
            raise NoughtsError(
                f"{folder} is not a dataset, and holds other files, such as {others[0]}. A build"
                " could overwrite them. Name a new or empty folder with --data."
            ) from None
    else:
        if published:
            raise NoughtsError(
                f"{folder} is published, and only for reading. Build in a new folder."
            )


def take(folder: Path) -> None:
    _lock(folder.resolve())


@cache
def _lock(folder: Path) -> FileLock:
    """The system drops this lock when its process ends, so it never needs undoing by hand."""
    lock = FileLock(folder / paths.LOCK, thread_local=False)
    try:
        (folder / paths.LOCK).parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=1)
    except Timeout:
        raise NoughtsError(
            f"Another build is running in {folder}. Wait for it, or choose another folder with"
            " --data."
        ) from None
    except OSError as error:
        raise cannot_write(folder, error) from None
    shutil.rmtree(folder / paths.SCRATCH, ignore_errors=True)  # A killed build leaves drafts.
    return lock


def cannot_write(folder: Path, error: OSError) -> NoughtsError:
    return NoughtsError(
        f"Cannot write to {folder} ({error.strerror}). Make it a writable folder with free space,"
        " or choose another with --data."
    )


def write_error_in(text: str) -> OSError | None:
    """Arrow, DuckDB and Snakemake each have errors of their own, but all quote the system's."""
    codes = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS)
    return next((OSError(c, os.strerror(c)) for c in codes if os.strerror(c) in text), None)
