"""Tiny real builds, and ways to compare them."""

import json
from contextlib import suppress

from commands import noughts as run_noughts

import noughts
from noughts.schema.tables import PUBLIC

TINY = {
    "games": ["1x4k2"],
    "limits": {"states": 0, "nodes": 0},
    "sampling": {"random_games": 1000, "histogram_games": []},
}


def write_config(folder, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(TINY | changes))


def build(folder, *arguments, **options):
    """Other tests have the other cores, so by default it takes one and starts one worker."""
    cores = [] if "--cores" in arguments else ["--cores", 1]
    return run_noughts("build", *cores, *arguments, cwd=folder, **options)


def build_games(folder, games, *arguments, **settings):
    """The data folder of a build with the default limits, which has passed the checks."""
    sampling = {"random_games": 20_000, "histogram_games": []}
    write_config(folder, **{"games": games, "limits": {}, "sampling": sampling, **settings})
    build(folder, *arguments)
    return folder / "data"


def rows(connection, query):
    return connection.execute(query).fetchall()


def append(file, text):
    file.write_text(file.read_text() + text)


def contents(folder, tables=PUBLIC):
    """The rows of each, but for `about`, which holds the config."""
    with noughts.open(folder / "data") as dataset:
        names = (name for name in tables if name != "about")
        return {name: dataset.sql(f"from {name}").fetchall() for name in names}


def times(folder, pattern="logs/*/*.log"):
    data, found = folder / "data", {}
    for file in data.glob(pattern):
        with suppress(FileNotFoundError):  # a running build removes a log before its job
            found[str(file.relative_to(data))] = file.stat().st_mtime_ns
    return found


def steps_run_since(folder, before):
    """As `game/rule`. Each job rewrites its log."""
    changed = (log for log, time in times(folder).items() if before.get(log) != time)
    return {log.removeprefix("logs/").partition(".")[0] for log in changed}
