"""Running the `noughts` command as a user does, but in this process where that will do."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

from noughts.cli.app import app, reporting_errors

_DROPPED = ("NOUGHTS_DATA", "PYTHONDONTWRITEBYTECODE")  # the second would slow every start
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _DROPPED}
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

PYTHON = sys.executable
NOUGHTS = [PYTHON, "-m", "noughts"]


def noughts(*arguments, cwd=None, stdin="", expect=0, as_process=False):
    """A build always gets a process, since it holds its folder's lock until the process ends."""
    words = list(map(str, arguments))
    run = _run_as_process if as_process or words[0] == "build" else _run_here
    result = run(words, cwd or Path.cwd(), stdin)
    assert result.returncode == expect, result.stdout + result.stderr
    return result


def refusal(*arguments, **options):
    """The one message that a user's mistake gets."""
    result = noughts(*arguments, expect=2, **options)
    assert result.stderr.count("error: ") == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def _run_as_process(words, cwd, stdin):
    return subprocess.run(
        [*NOUGHTS, *words],
        cwd=cwd,
        env=ENVIRONMENT,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )


def _run_here(words, cwd, stdin):
    with tempfile.TemporaryDirectory() as folder:
        given, printed, said = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        given.write_text(stdin, encoding="utf-8")
        with (
            chdir(cwd),
            patch.dict(os.environ, ENVIRONMENT, clear=True),
            patch.object(sys, "path", list(sys.path)),
            _stream_in(given, 0, "r"),
            _stream_in(printed, 1, "w"),
            _stream_in(said, 2, "w"),
        ):
            status = _exit_status(words)
        texts = [file.read_text(encoding="utf-8") for file in (printed, said)]
    return subprocess.CompletedProcess(words, status, *texts)


def _exit_status(words):
    try:
        with reporting_errors():
            app(words, prog_name="noughts")
    except SystemExit as ending:
        return ending.code or 0
    raise AssertionError("Typer always exits.")


@contextmanager
def _stream_in(file, descriptor, mode):
    """Point a standard stream at a file, for Python and for whatever uses its descriptor."""
    with ExitStack() as stack:
        earlier = os.dup(descriptor)
        stack.callback(os.close, earlier)
        stack.callback(os.dup2, earlier, descriptor)
        with file.open(f"{mode}b") as opened:
            os.dup2(opened.fileno(), descriptor)
        stream = stack.enter_context(os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))
        stack.enter_context(patch.object(sys, file.name, stream))
        yield
