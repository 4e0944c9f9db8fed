"""Which folder a build may write to, and that only one does at a time."""

import errno
import os
import shutil
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from filelock import FileLock, Timeout

from noughts.errors import NoughtsError
from noughts.runtime.stopping import at_stop
from noughts.store import paths
from noughts.store.manifest import WORKING, Json, NewerFormat, read_manifest
from noughts.store.seals import SEALS

_manifests_seen: dict[Path, bytes] = {}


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
        names = {file.name for file in folder.glob("[!.]*")} - {"README.md", "lost+found"}
        # A build that was killed while it took the lock leaves only the lock's empty folders.
        work, of_lock = folder / paths.WORK, (folder / paths.LOCK).parent
        if work.is_dir() and all(own == of_lock and own.is_dir() for own in work.rglob("*")):
            names.discard(paths.WORK)
        if others := sorted(names - {paths.DATABASE} if _config_in_database(folder) else names):
            raise NoughtsError(
                f"{folder} is not a dataset, and holds other files, such as {others[0]}. A build"
                " could overwrite them. Name a new or empty folder with --data."
            ) from None
    else:
        if published:
            raise NoughtsError(
                f"{folder} is published, and only for reading. Build in a new folder."
            )


def stored_config(folder: Path) -> Json | None:
    _manifests_seen.setdefault(folder.resolve(), _manifest_text(folder))
    try:
        return read_manifest(folder)["config"]
    except NewerFormat:
        raise
    except NoughtsError:
        return _config_in_database(folder)


def _config_in_database(folder: Path) -> Json | None:
    if not (folder / paths.DATABASE).exists():
        return None
    import duckdb

    from noughts.store import opening

    try:
        with opening.open_database(folder / paths.DATABASE) as connection:
            return opening.stored_config(connection)
    except NewerFormat:
        raise
    except (NoughtsError, duckdb.Error):
        return None


def _manifest_text(folder: Path) -> bytes:
    with suppress(OSError):
        return (folder / paths.MANIFEST).read_bytes()
    return b""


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
    # Snakemake plans before it is known to write, so it has read the config without the lock.
    if folder in _manifests_seen and _manifests_seen[folder] != _manifest_text(folder):
        raise NoughtsError(f"Another build has just changed {folder}. Run the same command again.")
    remove_drafts = partial(shutil.rmtree, folder / paths.SCRATCH, ignore_errors=True)
    remove_drafts()  # A killed build leaves some.
    at_stop(remove_drafts)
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
