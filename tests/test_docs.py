"""The examples in the docs, run against the shared dataset."""

import doctest
import re
import runpy
import subprocess

import pytest
from commands import ENVIRONMENT

from noughts import bundle
from noughts.formats.writing import Rows, print_rows

PAGES = [bundle.ROOT / "README.md", *sorted((bundle.ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\n?```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
EXAMPLES = {
    page.name: [
        block
        for block in BLOCK.findall(page.read_text())
        if block[0] in ("console", "pycon") or (block[0] == "sql" and block[2])
    ]
    for page in PAGES
}


def assert_matches(printed, shown):
    """A line of three dots stands for any lines."""
    lines = [line.rstrip() for line in shown.splitlines()]
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    found = "".join(line.rstrip() + "\n" for line in printed.splitlines())
    assert re.fullmatch(pattern, found), f"The page shows:\n{shown}\nbut this was printed:\n{found}"


def run_console(block, folder, data):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
        if (file := re.fullmatch(r"cat (\S+)", command)) and not (folder / file[1]).exists():
            (folder / file[1]).write_text(shown)
            continue
        result = subprocess.run(
            ["bash", "-c", command],
            env={**ENVIRONMENT, "NOUGHTS_DATA": str(data)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert_matches(result.stdout, shown)
        assert result.returncode == (2 if "error: " in shown else 0), command


@pytest.mark.parametrize("page", [name for name, blocks in EXAMPLES.items() if blocks])
def test_examples_print_what_the_page_shows(page, data, dataset, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOUGHTS_DATA", str(data))
    names = {}
    for language, block, answer in EXAMPLES[page]:
        if language == "console":
            run_console(block, tmp_path, data)
        elif language == "sql":
            result = dataset.sql(block)
            print_rows([Rows(result.columns, result.fetchall())])
            assert_matches(capsys.readouterr().out, answer)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
            assert runner.run(test, clear_globs=False).failed == 0, capsys.readouterr().out
            names = test.globs


def test_generated_pages_are_current():
    script = runpy.run_path(bundle.ROOT / "scripts" / "write_docs.py")
    for page, text in script["generated_pages"]().items():
        assert page.read_text() == text, "run `make docs`"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    linked = {
        page: {
            (page.parent / target).resolve()
            for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
        }
        for page in PAGES
    }
    assert [
        target for targets in linked.values() for target in targets if not target.exists()
    ] == []
    assert set(PAGES[1:]) <= linked[PAGES[0]]
