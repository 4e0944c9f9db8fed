"""Loads the libraries once, and forks for each command. It ends when its input closes."""

import atexit
import fcntl
import gc
import importlib
import marshal
import os
import pkgutil
import runpy
import select
import signal
import socket
import sys
import threading
import traceback

import noughts
from noughts.startup import start_quickly

# Those that noughts imports late.
LIBRARIES = ("polars", "psutil", "pyarrow.dataset", "smart_open")


def load():
    start_quickly()
    own = (module.name for module in pkgutil.walk_packages(noughts.__path__, "noughts."))
    for name in (*LIBRARIES, *(name for name in own if name != "noughts.__main__")):
        importlib.import_module(name)
    # These load most of themselves on first use.
    importlib.import_module("numba").njit(lambda: 0)()
    importlib.import_module("noughts.formats.source").decode("3×3".encode(), "text", None)
    del sys.meta_path[0]  # it keeps out pandas, which Snakemake's Slurm plugin needs
    importlib.import_module("snakemake.cli").get_argument_parser()
    # A forked build's workers are not its children, so Snakemake's slow measuring would miss them.
    importlib.import_module("snakemake.benchmark").BenchmarkTimer.work = lambda timer: None
    gc.freeze()


def take_over(client):
    """Become the client's process in all that a command looks at, and return its arguments."""
    for number, stream in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    arguments, folder, environment = marshal.load(client.makefile("rb"))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    if source := environment.get("PYTHONPATH"):  # another copy of noughts
        sys.path.insert(0, source)
        for name in [name for name in sys.modules if name.partition(".")[0] == "noughts"]:
            del sys.modules[name]
    # If the client is killed its socket closes, and the SIGIO from that kills this process.
    fcntl.fcntl(client, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(client, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([client], [], [], 0)[0]:
        signal.raise_signal(signal.SIGIO)
    return arguments


def exit_status(arguments):
    option, program, *rest = arguments[arguments[0] == "-P" :]
    sys.argv = [program, *rest]
    try:
        if option == "-m":
            runpy.run_module(program, run_name="__main__", alter_sys=True)
        else:
            exec(program, {"__name__": "__main__"})
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            print(ending.code, file=sys.stderr)
            return 1
        return ending.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def answer(client):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    status = 1
    try:
        if command := os.fork():
            client.send(bytes([os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]) % 256]))
        else:
            ending = exit_status(take_over(client))
            # Python's own ending, less the slow freeing of every module.
            threading._shutdown()
            atexit._run_exitfuncs()
            sys.stdout.flush()
            status = ending
    finally:
        os._exit(status)


listener = socket.socket(fileno=int(sys.argv[1]))
load()
sys.executable = sys.argv[2]  # so that a build's workers start warm too
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
while select.select([listener, sys.stdin], [], [])[0] == [listener]:
    with listener.accept()[0] as connection:
        if os.fork() == 0:
            listener.close()
            answer(connection)
