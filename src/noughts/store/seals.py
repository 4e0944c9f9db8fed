"""The checksums that each job leaves in its recipe's folder, by which damage is noticed."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from noughts.store import paths
from noughts.store.atomic import replacing
from noughts.store.manifest import sha256

SEALS = "checksums*.json"


class Seal(NamedTuple):
    size: int
    modified: int
    hash: str  # It is empty for a temporary file, which is cheaper to make again than to hash.


def seal(file: Path, hashed: str = "") -> Seal:
    found = file.stat()
    is_temporary = paths.folder_of(file) == paths.STAGES
    return Seal(found.st_size, found.st_mtime_ns, "" if is_temporary else hashed or sha256(file))


def seals_file(rule: str, part: str) -> str:
    return SEALS.replace("*", f".{rule}.{part}")


def write_seals(file: Path, seals: dict[str, Seal]) -> None:
    with replacing(file, durable=False) as draft:
        draft.write_text(json.dumps(seals), encoding="utf-8")


def read_seals(job: Path) -> dict[str, Seal]:
    """Return the seals of all the jobs that wrote in a folder, by path from the data folder."""
    seals: dict[str, Seal] = {}
    for file in job.glob(SEALS):
        with suppress(OSError, ValueError, TypeError, AttributeError):
            found = json.loads(file.read_bytes())
            seals |= {
                name: Seal(*sealed) for name, sealed in found.items() if paths.is_inside(name)
            }
    return seals


def is_damaged(folder: Path, job: Path, known: Collection[Seal], may_lack_files: bool) -> bool:
    """Say whether a recipe's folder holds anything but what its jobs sealed.

    A job writes its seals before its files appear, so a file that has none has been tampered with.
    """
    seals = read_seals(job)
    of_seals = set(job.glob(SEALS))
    files = {str(file.relative_to(folder)) for file in paths.files_in(job) if file not in of_seals}
    if files - seals.keys():
        return True
    if paths.DATABASE in seals and (folder / paths.DATABASE_LOG).exists():
        return True
    lasting = {name for name in seals if paths.folder_of(name) != paths.STAGES}
    wanted = files if may_lack_files else files | lasting
    return not all(_is_intact(folder / name, seals[name], known) for name in wanted)


def _is_intact(file: Path, sealed: Seal, known: Collection[Seal]) -> bool:
    """A file is hashed unless its size and time are those of its own seal, or of a known one."""
    if not file.is_file():
        return False
    found = seal(file, sealed.hash)
    if found.size != sealed.size:
        return False
    return not sealed.hash or found == sealed or found in known or sha256(file) == sealed.hash
