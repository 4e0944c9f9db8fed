import csv
import datetime
import io
import json

import duckdb
import openpyxl
import polars as pl
import pytest
from commands import noughts, refusal
from typer.testing import CliRunner

from noughts.cli.app import app
from noughts.errors import NoughtsError
from noughts.formats import frames

NOTES = [
    "=1+1",
    "@SUM(A1)",
    "-2+3",
    "+cmd|x",
    "{=A1}",
    "http://example.com",
    "007",
    "'); drop table t; --",
    "-1",
]


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "it's [1].csv"
    pl.DataFrame({"state": "XXOOX.O..", "=note": NOTES}).write_csv(path)
    return path


@pytest.fixture
def run(data):
    def invoke(*arguments):
        words = ["annotate", "--data", data, *arguments]
        return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)

    return invoke


def test_a_pipe_gets_rows_and_standard_error_the_reading(data):
    result = noughts("annotate", "-", "--data", data, "--format", "json", stdin="5 2 1 9 7 4 3\n")
    [row] = json.loads(result.stdout)
    assert (row["column_1"], row["outcome"], row["mistakes"]) == (5, "first", [2])
    assert "counted from 1" in result.stderr
    assert "random_share" in result.stderr


def test_ambiguity_is_one_message(data):
    assert "--first-cell" in refusal("annotate", "--data", data, stdin="5 1 2\n")


def test_text_stays_text_in_a_sheet(run, source, tmp_path):
    run(source, "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["B"]] == [
        (text, "s", None) for text in ["=note", *NOTES]
    ]


def test_text_stays_text_in_csv(run, source, tmp_path):
    printed = run(source, "--format", "csv").stdout
    run(source, "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == printed
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["'=note"] for row in rows] == ["'" + note for note in NOTES[:4]] + NOTES[4:]
    assert rows[0]["best_moves"] == "[7, 8, 5]"


@pytest.mark.parametrize("suffix", ["json", "jsonl", "parquet"])
def test_typed_files_keep_text_exactly(run, source, tmp_path, suffix):
    target = tmp_path / "new" / f"out.{suffix}"
    run(source, "-o", target)
    rows = duckdb.sql(f"""select "=note", best_moves from '{target}'""").fetchall()
    assert rows == [(note, [7, 8, 5]) for note in NOTES]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"])
def test_every_output_holds_any_column_and_can_be_read_again(run, tmp_path, suffix):
    odd = {
        "day": datetime.date(2024, 1, 2),
        "took": datetime.timedelta(seconds=3),
        "raw": b"\xff",
        "record": {"a": [1]},
        "big": 2**62 + 1,
        "nan": float("nan"),
    }
    pl.DataFrame([{"moves": [4, 1, 0], **odd}]).write_parquet(tmp_path / "in.parquet")
    run(tmp_path / "in.parquet", "-o", tmp_path / f"out.{suffix}")
    [row] = json.loads(run(tmp_path / f"out.{suffix}", "--format", "json").stdout)
    assert (int(row["big"]), row["noughts_mistakes"]) == (2**62 + 1, [2])


def test_a_table_spells_out_control_codes(run, tmp_path):
    (tmp_path / "in.csv").write_text('board,note\nX........,"a\n\x1b[2Jb"\n')
    assert "a\\n\\x1b[2Jb" in run(tmp_path / "in.csv").stdout


def test_the_input_is_never_the_output(run, source, tmp_path):
    before = source.read_bytes()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    for target in (
        source,
        tmp_path / "soft.csv",
        tmp_path / "hard.csv",
        tmp_path / "no" / ".." / source.name,
    ):
        with pytest.raises(NoughtsError, match="is the input"):
            run(source, "-o", target)
    assert source.read_bytes() == before


def test_a_failed_write_leaves_the_old_file(run, source, tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "SHEET_ROWS", 2)
    target = tmp_path / "out.xlsx"
    target.write_text("old")
    with pytest.raises(NoughtsError, match="only 2 rows"):
        run(source, "-o", target)
    assert target.read_text() == "old"
    assert set(tmp_path.iterdir()) == {source, target}
    with pytest.raises(NoughtsError, match=r"\.parquet"):
        run(source, "-o", tmp_path / "out.doc")


@pytest.mark.parametrize("name", ["^a$", "*", "^board.*$"])
@pytest.mark.parametrize("form", ["table", "csv", "json", "xlsx", "parquet"])
def test_a_name_that_looks_like_a_pattern_is_a_name(run, tmp_path, name, form):
    (source := tmp_path / "in.csv").write_text(f"{name},game,move\n7,1,0\n7,1,8\n,,\n")
    out = tmp_path / f"out.{form}"
    shown = run(source, *(() if form == "table" else ("-o", out)))
    assert name in (shown if form == "table" else run(out, "--format", "csv")).stdout
