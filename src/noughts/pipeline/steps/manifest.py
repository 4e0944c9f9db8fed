"""The last step: retires what was dropped, and writes the CSV files and the manifest."""

import json
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from noughts.formats.writing import Rows, write_stream
from noughts.pipeline.folder import retire_strays
from noughts.store import paths
from noughts.store.atomic import replacing, write_text
from noughts.store.manifest import Json, package, table_resource
from noughts.store.models import Query, published_tables
from noughts.store.parquet import write_rows
from noughts.store.receipts import Receipts, seal
from noughts.store.sql import identifier, view_files, workspace

_CSV_ROWS = 100_000  # for a model of the user's own


def manifest(
    config: dict[str, Any],
    games: list[str],
    models: list[Query],
    tables: list[Path],
    page: Path,
    manifest: Path,
) -> list[str]:
    files = [str(file) for file in tables if file.parts[0] == paths.PARQUET]
    public = [table for table in published_tables(models, files) if not table.internal]
    retire_strays([*map(str, tables), str(page)], games)
    receipts, written, resources = Receipts(Path()), list[str](), []

    def entry(file: str) -> Json:
        sealed = seal(Path(), file) if file in written else receipts.seal_of(file)
        assert sealed
        return {"path": file, "bytes": sealed.size, "hash": sealed.hash}

    with workspace() as connection:
        for table in public:
            if not (own := [file for file in files if paths.folder_of(file) == table.name]):
                written += (own := [paths.table_file(table, paths.EVERY_GAME)])
                write_rows(table, Path(own[0]), [])  # so that its folder still opens
            entries = [entry(file) | {"rows": pq.read_metadata(file).num_rows} for file in own]
            resources.append(table_resource(table, entries, f"{paths.PARQUET}/{table.name}"))
            if table.small and (table.key or resources[-1]["rows"] <= _CSV_ROWS):
                view_files(connection, [table.name], own)
                written.append(f"{paths.CSV}/{table.name}.csv")
                texts = connection.sql(f"select columns(*)::varchar from {identifier(table.name)}")
                with replacing(Path(written[-1])) as draft, draft.open("wb") as stream:
                    write_stream([Rows(texts.columns, texts.fetchall())], stream, "csv")
    report = receipts.by_job[paths.receipt_file(paths.EVERY_GAME, "draw_report")].outputs
    others = [
        paths.DATABASE,
        *(f for f in (*written, *report) if not f.startswith(("parquet", "work"))),
    ]
    described = package(resources, list(map(entry, others)), config)
    write_text(manifest, json.dumps(described, indent=1) + "\n")
    return written
