"""The tables' other copies: the database, and the CSV files."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet as pq

from noughts.formats.writing import Rows, write_stream
from noughts.store import paths
from noughts.store.atomic import replacing
from noughts.store.database import write_largest_tables, write_other_tables
from noughts.store.models import Query, published_tables
from noughts.store.parquet import write_rows
from noughts.store.sql import identifier, view_files, workspace

_CSV_ROWS = 100_000  # A user's own model gets a CSV file up to this size.


@contextmanager
def as_installed(files: Sequence[Path]) -> Iterator[Path]:
    """Yield a folder with these files where the database's view of a large game looks for them."""
    Path(paths.SCRATCH).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=paths.SCRATCH) as name:
        folder = Path(paths.SCRATCH, Path(name).name)
        for file in (file for file in files if paths.folder_of(file) == "positions"):
            (link := folder / paths.in_job(file)).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(file.absolute())
        yield folder


def begin_database(in_parquet: list[str], threads: int, tables: list[Path], begun: Path) -> None:
    """Write the database's largest tables, which need not wait for the others."""
    inside = [str(file) for file in tables if not _stays_outside(file, in_parquet)]
    with _drafting(begun) as draft:
        write_largest_tables(draft, inside, bool(in_parquet), threads)


def database(
    models: list[Query], in_parquet: list[str], begun: Path, tables: list[Path], database: Path
) -> None:
    files = list(map(str, tables))
    outside = [file for file in tables if _stays_outside(file, in_parquet)]
    with _drafting(database) as draft, as_installed(outside) as folder:
        shutil.copyfile(begun, draft)
        published = published_tables(models, files)
        write_other_tables(draft, published, files, list(map(str, outside)), folder)


def _stays_outside(file: Path, in_parquet: list[str]) -> bool:
    return paths.folder_of(file) == "positions" and paths.game_of(file) in in_parquet


@contextmanager
def _drafting(database: Path) -> Iterator[Path]:
    """Do as `replacing`, with a path that DuckDB can write."""
    is_durable = paths.folder_of(database) != paths.STAGES
    with replacing(database, durable=is_durable) as draft:
        # DuckDB takes a question mark for the start of a query.
        if "?" not in str(draft.absolute()):
            yield draft
            return
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, draft.name)
            shutil.move(Path(folder, draft.name), draft)


def csv(models: list[Query], tables: list[Path], csv: Path, empty: Path) -> None:
    files = list(map(str, tables))
    empty.mkdir(parents=True, exist_ok=True)
    with workspace() as connection:
        for table in (own for own in published_tables(models, files) if not own.internal):
            if not (own := [file for file in files if paths.folder_of(file) == table.name]):
                # Without a file its folder would not open.
                write_rows(table, empty.parent / paths.table_file(table.name, paths.EVERY_GAME), [])
            if table.small and (
                table.key or sum(pq.read_metadata(f).num_rows for f in own) <= _CSV_ROWS
            ):
                view_files(connection, [table.name], own)
                texts = connection.sql(f"select columns(*)::varchar from {identifier(table.name)}")
                with replacing(csv / f"{table.name}.csv") as draft, draft.open("wb") as stream:
                    write_stream([Rows(texts.columns, texts.fetchall())], stream, "csv")
