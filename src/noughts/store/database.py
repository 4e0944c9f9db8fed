"""Writing noughts.duckdb."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from noughts.schema.model import Column, Table
from noughts.schema.solved import POSITIONS
from noughts.store.paths import INTERNAL, folder_of, game_of, in_job
from noughts.store.sql import identifier, quoted, select_files, sql_file

_GAME_OF_FILE = r"([\w-]+)\.[\d-]+\.parquet$"
_PLY_OF_SHARD = r"\.(\d+)-\d+\.parquet$"


def stored_name(table: Table) -> str:
    return f"{INTERNAL}.{table.name}" if table.internal else identifier(table.name)


def write_database(
    file: Path,
    tables: Iterable[Table],
    files: Sequence[str],
    left_in_parquet: Collection[str],
    threads: int,
    installed: Path,
) -> None:
    """Copy the files' rows in, except for the positions of the games `left_in_parquet`.

    Those become a view, which has to find them in the folder `installed` while it is made.
    """
    with duckdb.connect(config={"threads": threads}) as connection:
        connection.execute(
            f"""set enable_progress_bar = false;
            attach {quoted(str(file))} as noughts (storage_version 'v1.0.0');
            use noughts; begin; create schema {INTERNAL}"""
        )
        for table in tables:
            own = [file for file in files if folder_of(file) == table.name]
            outside = [f for f in own if table is POSITIONS and game_of(f) in left_in_parquet]
            name = f"{INTERNAL}.{table.name}" if outside else stored_name(table)
            inside = select_files(table.name, [file for file in own if file not in outside])
            _create_table(connection, name, table, inside)
            _comment(connection, "table", name, table)
            if outside:
                _create_positions_view(connection, list(map(in_job, outside)), installed)
        connection.execute(sql_file("moves_from"))
        connection.execute("commit; checkpoint")


def _create_table(connection: Connection, name: str, table: Table, rows: str) -> None:
    if table is not POSITIONS:
        connection.execute(f"create table {name} as {rows}")
        return
    columns = ", ".join(map(_declaration, table.columns))
    connection.execute(f"create table {name} ({columns}); insert into {name} by name {rows}")


def _declaration(column: Column) -> str:
    """Declare a column of `positions`. Trying every compression would take a third of the time."""
    plain = f"{column.name} {column.type}"
    if column.type == "DOUBLE":
        return plain
    if column.type != "VARCHAR":
        return f"{plain} using compression bitpacking"
    is_board = column.name.endswith("board")  # Boards seldom repeat.
    return f"{plain} using compression {'fsst' if is_board else 'dictionary'}"


def _create_positions_view(connection: Connection, files: list[str], installed: Path) -> None:
    connection.execute(sql_file("data_folder"))
    shards = [file for file in files if re.search(_PLY_OF_SHARD, file)]
    branches = [f"select * from {INTERNAL}.positions"]
    if whole := [file for file in files if file not in shards]:
        branches.append(f"select * from {_beside_database(whole)}")
    if shards:
        # Taken from the file's name, these two let a filter skip a file without opening it.
        branches.append(
            f"""select * exclude (filename) replace (
                regexp_extract(filename, {quoted(_GAME_OF_FILE)}, 1) as game,
                regexp_extract(filename, {quoted(_PLY_OF_SHARD)}, 1)::integer as ply
            ) from {_beside_database(shards, ", filename = true")}"""
        )
    connection.execute(f"set variable noughts_data = {quoted(str(installed))}")
    connection.execute(f"create view positions as {' union all '.join(branches)}")
    _comment(connection, "view", "positions", POSITIONS)


def _beside_database(files: list[str], options: str = "") -> str:
    paths = ", ".join(f"{INTERNAL}.data_folder() || {quoted('/' + file)}" for file in files)
    return f"read_parquet([{paths}], hive_partitioning = false{options})"


def _comment(connection: Connection, kind: str, name: str, table: Table) -> None:
    connection.execute(f"comment on {kind} {name} is {quoted(table.description)}")
    for column in (column for column in table.columns if column.meaning):
        connection.execute(f"comment on column {name}.{column.name} is {quoted(column.meaning)}")
