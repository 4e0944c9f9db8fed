"""`noughts build`: Snakemake in this process, with its failure turned into one message."""

import io
import logging
import os
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, chdir, redirect_stderr
from pathlib import Path

from platformdirs import user_cache_path

from noughts import bundle
from noughts.errors import BuildFailed, NoughtsError
from noughts.pipeline import folder, slurm, workers
from noughts.pipeline.request import Request, requested_config
from noughts.runtime.stopping import cleaning_up, interrupt_if_stopping, temporary_folder
from noughts.store import paths

_MAY_RUN_ELSEWHERE = re.compile(r"(^| )(--executor|-e|--profile)\b")

Listener = Callable[[logging.LogRecord], None]


def build(
    wanted: Request,
    data: Path,
    cores: int | None,
    profile: Path | None,
    passed_on: Sequence[str],
    listener: Listener,
) -> None:
    """With arguments to pass on, Snakemake speaks for itself and the listener hears nothing."""
    folder.refuse_unless_ours(data)
    writes = profile or not passed_on  # Arguments may ask for a dry run, which takes no lock.
    is_built = (data / paths.MANIFEST).exists()
    if writes and is_built:  # A new folder is not made until the config has proved sound.
        folder.take(data)
    config = requested_config(data, wanted)
    with ExitStack() as stack:
        stack.enter_context(cleaning_up(workers.close))
        if not (profile or passed_on or is_built):
            workers.warm_up(min(cores or os.cpu_count() or 1, 4))  # They load while Snakemake does.
        from noughts.pipeline.preflight import ON_A_CLUSTER, memory_mb

        spare = stack.enter_context(temporary_folder())
        request = spare / "request.json"
        on_cluster = stack.enter_context(slurm.watching(data, profile))
        try:
            if writes:
                folder.take(data)
            if profile:  # Cluster jobs read the config again, so it goes where they can see it.
                request = data / paths.WORK / paths.EVERY_GAME / request.name
            data.mkdir(parents=True, exist_ok=True)
            request.write_text(config.model_dump_json(), encoding="utf-8")
        except OSError as error:
            raise folder.cannot_write(data, error) from None
        if not os.access(next(p for p in user_cache_path("x").parents if p.exists()), os.W_OK):
            os.environ["XDG_CACHE_HOME"] = str(spare)  # Snakemake cannot do without a cache.
        arguments = [
            *("--snakefile", bundle.SNAKEFILE, "--configfile", request),
            *("--workflow-profile", bundle.PROFILES / "default", "--drop-metadata"),
            *(("--profile", profile) if profile else ("--resources", f"mem_mb={memory_mb()}")),
            *(("--cores", cores or "all") if cores or not profile else ()),
            *on_cluster,
            *(passed_on or ("--logger", "noughts")),
        ]
        if profile or _MAY_RUN_ELSEWHERE.search(" ".join(passed_on)):
            os.environ[ON_A_CLUSTER] = "1"
        with chdir(data):
            _snakemake([*map(str, arguments)], listener, speaks=bool(passed_on))


def _snakemake(arguments: list[str], listener: Listener, speaks: bool = False) -> None:
    """Run Snakemake's command in this process. Unless it `speaks`, only the listener hears it."""
    os.environ["NOUGHTS_DATA"] = "."
    from snakemake.cli import main

    from snakemake_logger_plugin_noughts import LogHandler

    errors: list[logging.LogRecord] = []
    said = io.StringIO()
    # Before its log begins, it announces its profiles and reports mistakes in its options.
    with ExitStack() as before_log:
        if not speaks:
            before_log.enter_context(redirect_stderr(said))

        def hear(record: logging.LogRecord) -> None:
            before_log.close()
            listener(record)
            if record.levelno >= logging.ERROR:
                errors.append(record)

        LogHandler.listeners[:] = [hear]
        try:
            main(arguments)
        except SystemExit as ending:
            status = ending.code
    interrupt_if_stopping()
    if status == 2 or (status and not (errors or speaks)):
        found = re.search(r"(?ms)(?:^\w*Error|: error):? ?(.*)", said.getvalue())
        cause = f": {found[1].strip()}" if found else "."
        raise NoughtsError(
            f"Snakemake does not take its options{cause}\nCheck the profile, SNAKEMAKE_PROFILE"
            " and the arguments after --."
        )
    if status:
        raise _failure(errors)


def _failure(errors: list[logging.LogRecord]) -> NoughtsError:
    for record in errors:
        if failure := getattr(record, "failure", None):
            return failure
    lines = [line for record in errors for line in record.getMessage().splitlines()]
    # A cluster job's own error is in its log, on the shared disk.
    logs = [Path(log) for record in errors for log in getattr(record, "log", ())]
    lines += [line for log in logs if log.is_file() for line in log.read_text().splitlines()]
    if code := folder.write_error_in("\n".join(lines)):
        return folder.cannot_write(Path.cwd(), code)
    return BuildFailed("\n  ".join(["Snakemake failed.", *lines[-30:]]))
