"""A stand-in for `python` that starts with the libraries loaded, which saves seconds each time.

Each command still gets a process of its own, forked from a server, with the caller's arguments,
streams, folder and environment. Signals other than a kill, limits and mounts do not reach it, and
all its processes hash alike. Tests of those things use the real Python.
"""

import atexit
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

_HERE, _SHARED = Path(__file__).parent, "NOUGHTS_TEST_WARM"


def commands_folder(environment):
    """A folder that holds `python` and `noughts`. Processes started from here share it."""
    if _SHARED not in os.environ:
        os.environ[_SHARED] = tempfile.mkdtemp(prefix="noughts-warm-")
        _start(Path(os.environ[_SHARED]), environment)
    return Path(os.environ[_SHARED])


def _start(folder, environment):
    client = shlex.join([sys.executable, "-IS", str(_HERE / "client.py"), str(folder / "socket")])
    for name, arguments in (("python", ""), ("noughts", "-m noughts")):
        (folder / name).write_text(f'#!/bin/sh\nexec {client} {arguments} "$@"\n')
        (folder / name).chmod(0o700)
    with socket.create_server(str(folder / "socket"), family=socket.AF_UNIX) as listener:
        server = subprocess.Popen(
            [sys.executable, "-P", _HERE / "server.py", str(listener.fileno()), folder / "python"],
            env=environment | {"OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            process_group=0,
        )
    atexit.register(shutil.rmtree, folder)
    atexit.register(server.terminate)
