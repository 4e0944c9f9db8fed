"""An agent that the command line names as a function in a Python file."""

import importlib.util
import re
import sys
from pathlib import Path
from typing import Any

from noughts.errors import NoughtsError


def function_in(text: str, needs_name: bool) -> Any:
    """Return None unless the text names a Python file. As on Kaggle, its last function will do."""
    if not (match := re.fullmatch(r"(.+\.py)(?::+(.*))?", text)):
        return None
    path, name = Path(match[1]), match[2]
    if (needs_name and not name) or not path.is_file():
        cause = f"{text} names no function" if path.is_file() else f"There is no file {path}"
        raise NoughtsError(f"{cause}. Give a file and a function in it, such as agent.py:play.")
    sys.path.insert(0, str(path.resolve().parent))  # It may import its neighbours.
    spec = importlib.util.spec_from_file_location("noughts_agent", path)
    assert spec and spec.loader
    found: Any = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = found
    try:
        spec.loader.exec_module(found)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise NoughtsError(
            f"{path} raised {type(error).__name__} when it was imported: {error}. Mend that, and"
            " install what it needs beside noughts."
        ) from error
    if not name:
        if not (functions := list(filter(callable, vars(found).values()))):
            raise NoughtsError(f"{path} has no function. Define the agent in it.")
        return functions[-1]
    for part in name.split("."):
        if not hasattr(found, part):
            raise NoughtsError(f"{path} has no {name}. Check the function's name.")
        found = getattr(found, part)
    return found
