"""Running the `noughts` command as a user does."""

import os
import subprocess
import sys
from pathlib import Path

_DROPPED = ("NOUGHTS_DATA", "PYTHONDONTWRITEBYTECODE")  # the second would slow every start
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _DROPPED}
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

PYTHON = sys.executable
NOUGHTS = [PYTHON, "-m", "noughts"]


def noughts(*arguments, cwd=None, stdin="", expect=0):
    result = subprocess.run(
        [*NOUGHTS, *map(str, arguments)],
        cwd=cwd,
        env=ENVIRONMENT,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == expect, result.stdout + result.stderr
    return result


def refusal(*arguments, **options):
    """The one message that a user's mistake gets."""
    result = noughts(*arguments, expect=2, **options)
    assert result.stderr.count("error: ") == 1
    assert "Traceback" not in result.stderr
    return result.stderr
