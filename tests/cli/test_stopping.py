"""Signals end a command soon and tidily, and no agent ends one without a word."""

import os
import re
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from builds import write_config
from commands import ENVIRONMENT, NOUGHTS, PYTHON, noughts, refusal

from noughts.games.names import parse_game
from noughts.runtime.threads import in_order
from noughts.solvers.search.proofs import Proofs

PATIENCE = 30  # These are seconds. What the tests stop would take hours.
EVALUATE = ["evaluate", "--game", "2x2"]
ENDLESS_QUERY = "select sum(hash(range)) from range(1e15::bigint)"
BEGIN = "open('begun', 'w').close()"


@contextmanager
def started(folder, *command):
    """Yield a process that leads a group, as a shell's job does. Nothing outlives the block."""
    (folder / "temporary").mkdir()
    with subprocess.Popen(
        command,
        cwd=folder,
        env=ENVIRONMENT | {"TMPDIR": str(folder / "temporary")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(folder, pattern, process):
    deadline = time.monotonic() + 10 * PATIENCE
    while not any(folder.glob(pattern)):
        assert time.monotonic() < deadline
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def stop(process, number):
    """Return what the process says. Ctrl-C goes to the whole group, and `kill` to one process."""
    children = psutil.Process(process.pid).children(recursive=True)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    # Every child holds standard error, so it closes only when they have all ended.
    said = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number), said
    deadline = time.monotonic() + PATIENCE
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return said


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def write_agent(folder, *lines):
    body = "".join(f"    {line}\n" for line in lines)
    imports = "import ctypes, itertools, multiprocessing, os, signal, time"
    (folder / "agent.py").write_text(f"{imports}\ndef play(board):\n{body}")
    return "agent.py:play"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_query_is_stopped(tiny, tmp_path, number):
    query = f"copy (select 1) to 'begun.csv'; {ENDLESS_QUERY}"
    with started(tmp_path, *NOUGHTS, "sql", query, "--data", tiny / "data") as process:
        wait_for(tmp_path, "begun.csv", process)
        assert stop(process, number) == "Stopped.\n"


def test_an_export_leaves_no_draft_and_keeps_the_earlier_file(tmp_path):
    (tmp_path / "games.csv").write_text("earlier")
    arguments = [
        "export",
        "--game",
        "5x5",
        "--weighting",
        "random_play",
        "--count",
        "1e7",
        "-o",
        "games.csv",
    ]
    with started(tmp_path, *NOUGHTS, *arguments) as process:
        wait_for(tmp_path, ".*.csv", process)
        assert stop(process, signal.SIGTERM) == "Stopped.\n"
    assert {file.name for file in tmp_path.rglob("*")} == {"games.csv", "temporary"}
    assert (tmp_path / "games.csv").read_text() == "earlier"


def test_drafts_are_removed_though_native_code_does_not_listen(tmp_path):
    script = f"""if True:
        import hashlib, pathlib
        from noughts.runtime.stopping import stopping_on_signals, temporary_folder
        from noughts.store.atomic import replacing
        here = pathlib.Path()
        with stopping_on_signals(), temporary_folder(), replacing(here / "out", here) as draft:
            draft.touch()
            {BEGIN}
            hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
    """
    with started(tmp_path, PYTHON, "-c", script) as process:
        wait_for(tmp_path, "begun", process)
        assert stop(process, signal.SIGTERM) == "Stopped.\n"
    assert {file.name for file in tmp_path.rglob("*")} == {"begun", "temporary"}


def test_a_draft_is_not_kept_though_a_library_swallows_the_interrupt(tmp_path):
    script = f"""if True:
        import contextlib, pathlib, time
        from noughts.runtime.stopping import stopping_on_signals
        from noughts.store.atomic import replacing
        here = pathlib.Path()
        with stopping_on_signals(), replacing(here / "out", here) as draft:
            draft.touch()
            with contextlib.suppress(KeyboardInterrupt):
                {BEGIN}
                time.sleep(1e6)
    """
    with started(tmp_path, PYTHON, "-c", script) as process:
        wait_for(tmp_path, "begun", process)
        assert stop(process, signal.SIGINT) == "Stopped.\n"
    assert {file.name for file in tmp_path.rglob("*")} == {"begun", "temporary"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_build_names_the_steps_that_it_stops(project, number):
    (project / "endless.sql").write_text(ENDLESS_QUERY)
    write_config(project, models=["endless.sql"])
    with started(project, *NOUGHTS, "build") as process:
        wait_for(project, "data/logs/all/model_endless.*", process)
        said = stop(process, number)
    assert re.fullmatch(r"Stopped during [^.]*model_endless[^.]*\. Finished work is kept.*\n", said)
    assert not [*project.glob("data/work/all/scratch/*"), *project.glob("temporary/*")]


def test_rules_that_hang_as_they_load_are_named(tmp_path):
    write_config(tmp_path, games=[{"name": "stuck", "rules": "stuck.py"}])
    (tmp_path / "stuck.py").write_text(f"{BEGIN}\nwhile True:\n    pass\n")
    with started(tmp_path, *NOUGHTS, "build") as process:
        wait_for(tmp_path, "begun", process)
        assert "the rules of stuck were being loaded" in stop(process, signal.SIGINT)


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_leaves_no_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setitem(ENVIRONMENT, "NOUGHTS_CACHE", str(tmp_path / "file" / "cache"))
    write_config(tmp_path)
    with started(tmp_path, *NOUGHTS, "build") as process:
        while not any(tmp_path.glob("temporary/*/*/")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.01)
        wait_for(tmp_path, "data/work/1x4k2/sequences-*/**/*.parquet", process)
        stop(process, signal.SIGTERM)
    assert list((tmp_path / "temporary").iterdir()) == []


def test_a_build_names_the_game_too(tmp_path):
    write_config(tmp_path, games=["5x5"], sampling={"random_games": 10**10, "histogram_games": []})
    with started(tmp_path, *NOUGHTS, "build", "--cores", "1") as process:
        wait_for(tmp_path, "data/logs/5x5/sample.*", process)
        assert "Stopped during sample (5x5)." in stop(process, signal.SIGINT)


@pytest.mark.parametrize("name", ["connect4", "8x8k5", "6x6k4-misere"])
def test_a_search_on_another_thread_gives_up_when_its_caller_is_interrupted(name):
    game = parse_game(name)
    proofs = Proofs(game, 10**6)
    is_searching = threading.Event()

    def work(item):
        if item == "interrupt":
            is_searching.wait()
            raise KeyboardInterrupt
        is_searching.set()
        answers.append(proofs.search.forces(game.start, 0, 0, 10**8))

    answers = []
    with pytest.raises(KeyboardInterrupt):
        list(in_order(work, ["interrupt", "search"], threads=2))
    assert not answers


@pytest.mark.parametrize(
    ("thinking", "number"),
    [
        ("time.sleep(1e6)", signal.SIGINT),
        ("sum(itertools.repeat(0))", signal.SIGTERM),  # This keeps every other thread waiting.
        ("time.sleep(1e6)", signal.SIGKILL),
    ],
)
def test_an_agent_is_stopped_with_the_command(tmp_path, thinking, number):
    with started(tmp_path, *NOUGHTS, *EVALUATE, write_agent(tmp_path, BEGIN, thinking)) as process:
        wait_for(tmp_path, "begun", process)
        assert stop(process, number) == "Stopped.\n"


def test_a_program_is_stopped_with_the_command(tmp_path):
    program = ["--command", "sh -c 'read line; touch begun; sleep 999'", "--timeout", "999"]
    with started(tmp_path, *NOUGHTS, *EVALUATE, *program) as process:
        wait_for(tmp_path, "begun", process)
        assert stop(process, signal.SIGHUP) == "Stopped.\n"


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("os._exit(0)", "The agent ended the process, with status 0"),
        ("ctypes.string_at(0)", "crashed (Segmentation fault"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "perhaps for want of memory"),
    ],
)
def test_an_agent_that_ends_the_process_gets_a_message(tmp_path, ending, message):
    assert message in refusal(
        *EVALUATE, write_agent(tmp_path, ending), cwd=tmp_path, as_process=True
    )


def test_an_agent_may_read_standard_input_and_signal_its_own_children(tmp_path):
    agent = write_agent(
        tmp_path,
        "if board == '....' and not os.path.exists('begun'):",
        f"    {BEGIN}",
        "    assert input() == 'hello'",
        "    child = multiprocessing.get_context('fork').Process(target=time.sleep, args=[99])",
        "    child.start()",
        "    child.terminate()",
        "    child.join()",
        "return board.index('.')",
    )
    result = noughts(*EVALUATE, agent, cwd=tmp_path, stdin="hello\n", as_process=True)
    assert "Stopped" not in result.stderr
    assert (tmp_path / "begun").exists()
