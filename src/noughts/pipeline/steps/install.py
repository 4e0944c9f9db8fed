"""The last step: puts the results in the data folder, and takes out those that they replace.

Only a file that a build made is ever replaced or removed. It is known by the last manifest, or by
the checksums of the job that made it.
"""

import json
import os
import re
import shutil
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from noughts.errors import Notice, NoughtsError
from noughts.store import paths
from noughts.store.atomic import replacing, write_text
from noughts.store.manifest import (
    Json,
    listed_files,
    package,
    read_manifest,
    sha256,
    table_resource,
)
from noughts.store.models import Query, published_tables
from noughts.store.opening import refuse_if_open_for_writing
from noughts.store.seals import Seal, read_seals, seal

_JOB = r"(\w+)-([0-9a-f]{16}(\.\d+)?)"


def install(
    config: dict[str, Any],
    models: list[Query],
    jobs: list[str],
    tables: list[Path],
    stamp: Path,
    **others: Path,
) -> dict[str, Seal]:
    """Return the seals of the installed files, so that a change to one brings this job back."""
    made = {name: own for job in _job_folders() for name, own in read_seals(job).items()}
    sources = [*tables, *(file for output in others.values() for file in paths.files_in(output))]
    hashes = {paths.in_job(file): made[str(file)].hash for file in sources}
    earlier = _installed_before(made)
    for name in sorted(hashes.keys() - earlier - {paths.DATABASE}):
        if os.path.lexists(name):
            raise NoughtsError(f"{Path(name).absolute()} is not the build's own. Move it away.")
    refuse_if_open_for_writing(Path(paths.DATABASE))
    for job in Path().glob(paths.job_folder("install", paths.EVERY_GAME, "*")):
        shutil.rmtree(job)  # From here on the folder is no longer as an earlier build left it.
    _keep_changed_database(is_ours=paths.DATABASE in earlier)
    for file in sources:
        _link(file, Path(paths.in_job(file)))
    for name in earlier - hashes.keys():
        Path(name).unlink(missing_ok=True)
        with suppress(OSError):
            Path(name).parent.rmdir()
    seals = {name: seal(Path(name), hashed) for name, hashed in hashes.items()}
    write_text(Path(paths.MANIFEST), json.dumps(_manifest(config, models, seals), indent=1) + "\n")
    _clear_away(jobs, earlier)
    write_text(stamp, "")
    return seals | {paths.MANIFEST: seal(Path(paths.MANIFEST))}


def _job_folders() -> list[Path]:
    return [job for job in Path(paths.WORK).glob("*/*") if re.fullmatch(_JOB, job.name)]


def _installed_before(made: dict[str, Seal]) -> set[str]:
    """A database counts only while it is unchanged, since it may hold a user's own tables."""
    listed: dict[str, str] = {}
    with suppress(NoughtsError):
        listed = {name: hashed for name, _, hashed in listed_files(read_manifest(Path()))}
    known = {*listed.items(), *((paths.in_job(name), own.hash) for name, own in made.items())}
    found = listed.keys() - {paths.DATABASE}
    for name in {name for name, _ in known} - found - {paths.MANIFEST}:
        if (
            name.startswith(paths.INSTALLED)
            and Path(name).is_file()
            and (name, sha256(Path(name))) in known
        ):
            found.add(name)
    return found


def _keep_changed_database(is_ours: bool) -> None:
    """Its log must not be replayed onto the new one."""
    file, log = Path(paths.DATABASE), Path(paths.DATABASE_LOG)
    if file.exists() and (log.exists() or not is_ours):
        names = (Path(paths.RETIRED, f"changed-{number}.duckdb") for number in count(1))
        kept = next(name for name in names if not any(name.parent.glob(f"{name.name}*")))
        with replacing(kept) as draft:
            shutil.copy(file, draft)  # It may be a link to the new one.
        if log.exists():
            log.replace(f"{kept}.wal")
        message = "Keep tables of your own in another database, or make them models."
        warnings.warn(
            f"{file} has been changed, so it is kept as {kept.absolute()}. {message}", Notice, 1
        )
    log.unlink(missing_ok=True)


def _link(source: Path, target: Path) -> None:
    """A hard link takes no room, but not every file system has them."""
    if not (target.exists() and target.samefile(source)):
        with replacing(target, durable=False) as draft:
            try:
                draft.hardlink_to(source)
            except OSError:
                shutil.copy(source, draft)


def _manifest(config: Json, models: list[Query], seals: dict[str, Seal]) -> Json:
    entries = {
        name: {"path": name, "bytes": own.size, "hash": own.hash} for name, own in seals.items()
    }
    files, resources = [name for name in entries if name.startswith(paths.PARQUET)], []
    for table in (own for own in published_tables(models, files) if not own.internal):
        own = [file for file in files if paths.folder_of(file) == table.name]
        parts = [entries.pop(file) | {"rows": pq.read_metadata(file).num_rows} for file in own]
        resources.append(table_resource(table, parts, f"{paths.PARQUET}/{table.name}"))
    return package(resources, list(entries.values()), config)


def _clear_away(jobs: list[str], earlier: set[str]) -> None:
    """Delete results that newer ones replace. Those of a dropped game or method stay."""
    rules = {job.rpartition("-")[0] for job in jobs}
    for job in _job_folders():
        rule, _, recipe = str(job).rpartition("-")
        if rule in rules and str(job) not in jobs:
            shutil.rmtree(job)
            for log in Path(paths.LOGS, job.parent.name).glob(f"*.{recipe}.log"):
                log.unlink()
    tables = (name for name in earlier if name.startswith(paths.PARQUET))
    for game in sorted({*map(paths.game_of, tables)} - {job.split("/")[1] for job in jobs}):
        folder = Path(paths.WORK, game).absolute()
        message = "List it again to bring it back, or delete that folder."
        warnings.warn(f"{game} is no longer listed, and is kept in {folder}. {message}", Notice, 1)
