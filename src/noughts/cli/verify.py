"""noughts verify"""

import typer

from noughts.cli.options import Data
from noughts.errors import NoughtsError


def verify(data: Data = None) -> None:
    """Check every file's checksum, compare the copies, and run the checks. Exits 1 if any fails.

    Example: noughts verify
    """
    from noughts.store.manifest import NewerFormat, listed_files, read_manifest
    from noughts.store.opening import refuse_if_half_installed, source_of
    from noughts.store.paths import DATABASE, MANIFEST, data_folder
    from noughts.store.verify import damaged_files, failed_checks, repair, stray_files

    given, problems, sound = data_folder(data), [], None
    passed = "A database alone has no checksums. Its"
    if given.is_file():
        source = source_of(given)
    else:
        refuse_if_half_installed(given)
        manifest = read_manifest(given) if (given / MANIFEST).exists() else None
        lists_database = manifest and any(f == DATABASE for f, _, _ in listed_files(manifest))
        source = given / DATABASE if lists_database else source_of(given)
        manifest = manifest or read_manifest(given)
        damaged = damaged_files(given, manifest)
        problems = [f"{file} {harm}" for file, harm in damaged.items()]
        problems += [repair(given, manifest, list(damaged))] if damaged else []
        problems += stray_files(given, manifest)
        sound = None if damaged else manifest
        passed = f"{len(list(listed_files(manifest))):,} files match their checksums, and the"
    try:
        problems += failed_checks(source, sound)
    except NewerFormat:
        raise
    except NoughtsError as error:
        problems = problems or [str(error)]
    for problem in problems:
        print(problem)
    if problems:
        raise typer.Exit(1)
    print(f"{passed} data checks pass.")
