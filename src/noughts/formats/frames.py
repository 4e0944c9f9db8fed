"""Polars frames in each format, so that text stays text whatever opens them."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from noughts.errors import NoughtsError
from noughts.formats.columns import VERBATIM, as_json, as_text, holds_verbatim, unnamed, verbatim
from noughts.runtime.stopping import temporary_folder

SHEET_ROWS = 1_048_575
SHEET_CHARACTERS = 32_767
_TYPED = r"true|false|-?\d{1,15}|-?\d+[.e][-+e\d]+"
_TIMES = {date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
_FORMULA = r"(?s)^(?:\s*(?:[=@]|[-+].*[^-+\s])|[\t\r])"
_NUMBER = r"^\s*[-+](\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?\s*$"

Frames = Iterator[pl.DataFrame]


def frames_of(
    names: Sequence[str], values: Iterable[Sequence[Any]], spell: Callable[[Any], str], form: str
) -> Frames:
    """Each value is spelled in Python, since Polars would round a number that outgrows its type."""
    keys: list[str] = []
    for name in names:
        while name in keys:
            name += "_"
        keys.append(name)
    rows = iter(values)
    for batch in chain([[]], iter(lambda: list(islice(rows, 10_000)), [])):
        columns = (
            pl.Series(
                key, [None if row[at] is None else spell(row[at]) for row in batch], pl.String
            )
            for at, key in enumerate(keys)
        )
        yield pl.DataFrame([verbatim(own) if "json" in form else own for own in columns])


def shown_rows(chunk: pl.DataFrame) -> Iterator[tuple[object, ...]]:
    return _without_verbatim(chunk).iter_rows()


def _without_verbatim(chunk: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame({own.name: as_text(own) if holds_verbatim(own) else own for own in chunk})


def _guarded(column: pl.Series) -> pl.Series:
    """An apostrophe goes before text that a spreadsheet would take for a formula."""
    if column.dtype.is_numeric() or column.dtype == pl.Boolean:
        return column
    if column.dtype == pl.List:
        return as_text(column)
    text = column if column.dtype == pl.Categorical else as_text(column)
    some = as_text(text.unique()) if column.dtype == pl.Categorical else text
    if not (is_formula := some.str.contains(_FORMULA)).any():
        return text
    formulas = some.filter(is_formula).unique()
    formulas = formulas.filter(~formulas.str.contains(_NUMBER))
    return as_text(text).replace(formulas, "'" + formulas)


def _write_delimited(frames: Frames, file: BinaryIO, separator: str) -> None:
    first = next(frames)
    names = pl.DataFrame(
        [_guarded(pl.Series(first.columns, dtype=pl.String)).to_list()], orient="row"
    )
    rows = (
        pl.DataFrame({str(at): _guarded(unnamed(own)) for at, own in enumerate(frame)})
        for frame in chain([first], frames)
    )
    for guarded in chain([names], rows):
        guarded.write_csv(text := io.BytesIO(), include_header=False, separator=separator)
        file.write(text.getvalue())


def _json_lines(frames: Frames) -> Iterator[bytes]:
    for frame in filter(len, frames):
        yield (as_json(frame.to_struct()) + "\n").str.join().item().encode()


def _write_json(frames: Frames, file: BinaryIO) -> None:
    file.write(b"[")
    for number, lines in enumerate(_json_lines(frames)):
        file.write((b",\n " if number else b"") + lines[:-1].replace(b"\n", b",\n "))
    file.write(b"]\n")


def _write_parquet(frames: Frames, file: BinaryIO) -> None:
    import pyarrow.parquet as pq

    first = next(frames := map(_without_verbatim, frames))
    with pq.ParquetWriter(file, first.to_arrow().schema, compression="zstd") as writer:
        for frame in chain([first], frames):
            writer.write_table(frame.to_arrow())


class _EveryDigit(float):
    """XlsxWriter formats a number to 16 digits, and a float can need 17."""

    def __format__(self, _: str) -> str:
        return repr(float(self))


def _for_sheet(column: pl.Series) -> list[Any]:
    """What a sheet's numbers and dates cannot hold becomes text."""
    kind, text, values = column.dtype, as_text(column).to_list(), column.to_list
    if kind.is_float() or kind in (pl.Boolean, pl.Time, pl.Duration):
        return values()
    if kind.is_integer() and unnamed(column).is_between(-1e15, 1e15).all():
        return values()
    if kind == pl.Date or (isinstance(kind, pl.Datetime) and not kind.time_zone):
        pairs = zip(values(), text, strict=True)
        return [day if own and own >= "1900-03" else own for day, own in pairs]
    if any(len(own.encode("utf-16-le")) > 2 * SHEET_CHARACTERS for own in text if own):
        raise NoughtsError(
            f"Column {column.name!r} has text of over {SHEET_CHARACTERS:,} characters, which is"
            " more than a sheet's cell holds. Write .parquet or .csv."
        )
    if kind == VERBATIM:  # Numbers and truth values stay so, beside the text.
        pairs = zip(as_json(column), text, strict=True)
        return [json.loads(j) if j and re.fullmatch(_TYPED, j) else own for j, own in pairs]
    return text


def _write_workbook(frames: Frames, file: BinaryIO) -> None:
    parts, rows = [], 0
    for frame in frames:
        if (rows := rows + frame.height) > SHEET_ROWS:
            raise NoughtsError(f"A sheet holds only {SHEET_ROWS:,} rows. Write .parquet or .csv.")
        parts.append(frame)
    with temporary_folder() as spool:  # XlsxWriter leaves its files there if it is interrupted.
        file.write(_packed_workbook(parts, spool))


def _packed_workbook(parts: list[pl.DataFrame], spool: Path) -> bytes:
    import xlsxwriter

    packed = io.BytesIO()
    options = {"constant_memory": True, "nan_inf_to_errors": True, "tmpdir": str(spool)}
    book = xlsxwriter.Workbook(packed, options)
    sheet, times = book.add_worksheet(), _TIMES | {datetime: "yyyy-mm-dd hh:mm:ss"}
    styles = {kind: book.add_format({"num_format": form}) for kind, form in times.items()}
    sheet.freeze_panes(1, 0)
    body = (row for part in parts for row in zip(*map(_for_sheet, part), strict=True))
    for number, row in enumerate(chain([tuple(parts[0].columns)], body)):
        for place, value in enumerate(row):
            write = sheet.write_string if isinstance(value, str) else sheet.write
            own = _EveryDigit(value) if isinstance(value, float) else value
            write(number, place, own, styles.get(type(value)))
    try:
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None  # It wraps the OSError that says why.
    return packed.getvalue()


WRITERS: dict[str, Callable[[Frames, BinaryIO], None]] = {
    "csv": partial(_write_delimited, separator=","),
    "tsv": partial(_write_delimited, separator="\t"),
    "json": _write_json,
    "jsonl": lambda frames, file: file.writelines(_json_lines(frames)),
    "parquet": _write_parquet,
    "xlsx": _write_workbook,
}
