"""What the rules in workflow/rules/ are written with: their paths, their inputs, and their call."""

import inspect
import logging
import os
import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError

from noughts.errors import NoughtsError
from noughts.pipeline import folder as data
from noughts.pipeline import workers
from noughts.pipeline.plan import Plan
from noughts.pipeline.preflight import refuse_what_must_fail
from noughts.pipeline.recipes import Inputs, Job, Output, Recipes
from noughts.pipeline.request import workflow_config
from noughts.runtime.stopping import interrupt_on_signals
from noughts.schema.tables import PUBLIC, TABLES
from noughts.store import paths
from noughts.store.checks import LARGE
from noughts.store.models import Query
from noughts.store.paths import EVERY_GAME, WHOLE

_logger = logging.getLogger("snakemake.logging")


class Wiring:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        """This reads, and changes nothing. A mistake stops Snakemake with one message."""
        try:
            given = paths.expanded(os.environ.get("NOUGHTS_DATA") or "data")
            if {"{", "}"} & set(str(given)):
                raise NoughtsError(f"Snakemake cannot name {given}. Use `noughts build --data`.")
            # Snakemake puts a module's prefix before the paths of rules, but steps need it too.
            self._root = "" if given == Path() else f"{given}/"
            self._prefixed = str(workflow.modifier.path_modifier.modify(self._root))
            self.folder = Path(self._prefixed).absolute()
            if workflow.is_main_process:
                data.refuse_unless_ours(self.folder)
            files = [Path(file) for file in workflow.configfiles]
            self.plan = Plan(workflow_config(config, files, self.folder))
            tables = [*TABLES, *self.plan.models]
            self.files_read = {
                name: model.files_in(self.folder, tables)
                for name, model in self.plan.models.items()
            }
        except NoughtsError as error:
            raise _reported(error) from None
        self._workflow, self._has_begun, self._beginning = workflow, False, threading.Lock()
        self._recipes = Recipes(workflow, self.plan, self._root, self._prefixed)

    # Outputs

    def file(self, rule: str, name: str, game: str = "{game}") -> str:
        return f"{self._root}{paths.job_folder(rule, game, '{recipe}')}/{name}"

    def table(self, rule: str, name: str, part: str = WHOLE, game: str = "{game}") -> str:
        return self.file(rule, paths.table_file(name, game, part, name in PUBLIC), game)

    def tables_of(self, rule: str, model: Query) -> list[str]:
        """A declared table has a file for each game."""
        games = self.plan.games if model.name in PUBLIC else [EVERY_GAME]
        files = (paths.table_file(model.name, game, WHOLE, not model.is_route) for game in games)
        return [self.file(rule, file, EVERY_GAME) for file in files]

    def log(self, rule: str, part: str = WHOLE, game: str = "{game}") -> str:
        return f"{self._root}{paths.LOGS}/{game}/{rule}.{part}.{{recipe}}.log"

    # Inputs

    def made_by(self, rule: str, name: str, parts: Callable[[Job], Any] | None = None) -> Inputs:
        """Ask for a rule's output for the same game, and for the same part or else for these."""

        def outputs(job: Job) -> Output | list[Output]:
            own = parts(job) if parts else job.part
            if isinstance(own, str):
                return self._recipes.output(Job(rule, job.game, own), name)
            return [self._recipes.output(Job(rule, job.game, part), name) for part in own]

        return Inputs(outputs, self._recipes)

    def tables(self, *names: str) -> Inputs:
        """Ask for the files of these tables: the game's own, if the job is for one."""
        return Inputs(lambda job: self._recipes.tables(job.game, names), self._recipes)

    def checks(self) -> Inputs:
        """Only a game with large tables has checks of its own."""

        def stamps(_: Job) -> list[Output]:
            games = dict.fromkeys(own.job.game for own in self._recipes.tables(EVERY_GAME, LARGE))
            jobs = [*(Job("check_game", game) for game in games), Job("check")]
            return [self._recipes.output(job, "stamp") for job in jobs]

        return Inputs(stamps, self._recipes)

    def dataset(self, wildcards: Any) -> str | list[str]:
        """A module has no profile, and this is its first code to see Snakemake's settings."""
        workflow = self._workflow
        if settings := workflow.execution_settings:
            # Steps run in a pool, so jobs need no process of their own.
            settings.use_threads = True
            workflow.dag_settings.force_incomplete = True
            is_read_only = self.folder.exists() and not os.access(self.folder, os.W_OK)
            if settings.lock and not (workflow.dryrun or is_read_only):
                workflow.persistence.lock = self._locked
        return self.made_by("install", "stamp")(wildcards)

    # Running

    def _locked(self) -> AbstractContextManager[None]:
        """This stands in for Snakemake's lock, which would outlive a kill."""
        try:
            data.take(self.folder)
        except NoughtsError as error:
            raise _reported(error) from None
        return nullcontext()

    def begin(self) -> None:
        """Take the folder before the first job, and from now on stop at once on a signal."""
        with self._beginning:  # In a module, the first jobs arrive here together.
            if self._workflow.is_main_process and not self._has_begun:
                runs_here, is_made = self._workflow.local_exec, self._recipes.is_made
                try:
                    refuse_what_must_fail(self.plan, self.folder, is_made, runs_here)
                    data.take(self.folder)
                except NoughtsError as error:
                    raise _reported(error) from None
            self._has_begun = True
        interrupt_on_signals()  # Snakemake has put in a handler that waits for the jobs.

    def run(
        self,
        wildcards: Any,
        inputs: Any,
        outputs: Any,
        params: Any,
        log: Any,
        threads: int,
        fresh: bool = False,
    ) -> None:
        """Call a rule's step with its named inputs, outputs and params, and what else it takes."""

        def inside(files: Any) -> Any:
            if not isinstance(files, str):
                return list(map(inside, files))
            if files.startswith(self._prefixed):
                return Path(str(files).removeprefix(self._prefixed))
            return Path(files).absolute()  # The step runs in the data folder.

        self.begin()  # A module's `onstart` is not run.
        arguments = {name: inside(own) for name, own in (*inputs.items(), *outputs.items())}
        arguments |= dict(params.items())
        if game := wildcards.get("game"):
            arguments["game"] = self.plan.games[game].game
        function = arguments.pop("step").function
        if "threads" in (taken := inspect.signature(function).parameters):
            arguments["threads"] = threads
        if "jobs" in taken:
            arguments["jobs"] = self._recipes.folders()
        try:
            step = partial(function, **arguments)
            for notice in workers.run(step, self.folder, inside(outputs), inside(log[0]), fresh):
                _logger.warning(notice, extra={"notice": True})
        except NoughtsError as error:
            raise _reported(error) from None


def _reported(error: NoughtsError) -> Exception:
    """`noughts build` takes the error from the log, and prints it alone."""
    _logger.error(f"error: {error}", extra={"failure": error})
    return WorkflowError("See the error above.")
