"""The tables' other copies: the database, and the CSV files."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyarrow.parquet as pq

from noughts.formats.writing import Rows, write_stream
from noughts.store import paths
from noughts.store.atomic import replacing
from noughts.store.database import write_database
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


def database(
    models: list[Query], in_parquet: list[str], threads: int, tables: list[Path], database: Path
) -> None:
    files, outside = list(map(str, tables)), [f for f in tables if paths.game_of(f) in in_parquet]
    with replacing(database) as draft, as_installed(outside) as folder, ExitStack() as stack:
        file = draft
        # DuckDB takes a question mark for the start of a query, and cannot write such a path.
        if "?" in str(draft.absolute()):
            file = Path(stack.enter_context(tempfile.TemporaryDirectory()), draft.name)
        write_database(file, published_tables(models, files), files, in_parquet, threads, folder)
        shutil.move(file, draft)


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
