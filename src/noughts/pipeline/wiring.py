"""What the rules in workflow/rules/ are written with: their paths, inputs, settings and call.

It uses only what Snakemake documents, and changes none of its settings.
"""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.io import expand
from snakemake.logging import logger

from noughts.errors import NoughtsError
from noughts.methods.method import Job, StepSettings
from noughts.pipeline import folder as data
from noughts.pipeline import preflight, workers
from noughts.pipeline.job import Call
from noughts.pipeline.plan import Plan
from noughts.pipeline.recipes import Recipe, Recipes
from noughts.pipeline.request import workflow_config
from noughts.pipeline.results import Results
from noughts.runtime.stopping import interrupt_on_signals
from noughts.schema.tables import PUBLIC
from noughts.store import paths
from noughts.store.models import Query
from noughts.store.paths import EVERY_GAME, WHOLE

Wildcards = Any
InputFunction = Callable[[Wildcards], str | list[str]]


class Wiring:
    def __init__(self, config: Mapping[str, Any], rules: Any) -> None:
        """Take the Snakefile's `config` and `rules`. Until a job runs, nothing is written."""
        self._config = config
        self._rules = rules
        self._files_of = cache(self._expanded_outputs)
        self._has_begun = False
        self._beginning = threading.Lock()
        with _reporting():
            given = paths.expanded(os.environ.get("NOUGHTS_DATA") or "data")
            if {"{", "}"} & set(str(given)):
                raise NoughtsError(f"Snakemake cannot name {given}. Use `noughts build --data`.")
        self._root = "" if given == Path() else f"{given}/"

    # The plan, which can be asked for once the rule `describe` is defined

    @cached_property
    def _prefixed_root(self) -> str:
        """Return how paths start. A module's prefix shows only in the paths of its rules."""
        return str(self._rules.describe.output[0]).rpartition(f"{paths.WORK}/")[0]

    @cached_property
    def folder(self) -> Path:
        return Path(self._prefixed_root).absolute()

    @cached_property
    def plan(self) -> Plan:
        with _reporting():
            data.refuse_unless_ours(self.folder)
            return Plan(workflow_config(self._config, self.folder))

    @cached_property
    def _recipes(self) -> Recipes:
        plan = self.plan
        with _reporting():
            return Recipes(plan, self.folder)

    @cached_property
    def _results(self) -> Results:
        return Results(self.folder)

    def _recipe(self, name: str, wildcards: Wildcards) -> Recipe:
        return self._recipes[wildcards.get("game", EVERY_GAME), name]

    # Outputs, in the folder of the recipe with this name

    def file(self, recipe: str, name: str, game: str = "{game}") -> str:
        return f"{self._root}{paths.job_folder(recipe, game, '{recipe}')}/{name}"

    def table(self, recipe: str, name: str, part: str = WHOLE, game: str = "{game}") -> str:
        return self.file(recipe, paths.table_file(name, game, part, name in PUBLIC), game)

    def files_of_models(self, recipe: str, models: list[Query]) -> list[str]:
        """Return the outputs of some models. A declared table has a file for each game."""
        return [
            self.file(
                recipe, paths.table_file(model.name, game, WHOLE, not model.is_route), EVERY_GAME
            )
            for model in models
            for game in (self.plan.games if model.name in PUBLIC else [EVERY_GAME])
        ]

    def log(self, rule: str, part: str = WHOLE, game: str = "{game}") -> str:
        return f"{self._root}{paths.LOGS}/{game}/{rule}.{part}.{{recipe}}.log"

    # Inputs and params

    def tables_for(self, recipe: str) -> InputFunction:
        """Ask for the files of every table that a recipe reads."""

        def files(wildcards: Wildcards) -> list[str]:
            reader = self._recipe(recipe, wildcards)
            return [
                file
                for writer in dict.fromkeys(reader.inputs)
                for file in self._files_of(writer)
                if paths.folder_of(file) in reader.reads and paths.folder_of(file) in writer.writes
            ]

        return files

    def current(self, output: str) -> InputFunction:
        """Ask for an output of another recipe's rule, in that recipe's present folder.

        A rule that runs for each game gives a list, with a file for each game that has the recipe.
        """
        name = output.rpartition("-{recipe}")[0].rpartition("/")[2]

        def files(_: Wildcards) -> str | list[str]:
            found = [
                expand(output, game=recipe.game, recipe=self._results.label(recipe))[0]
                for recipe in self._recipes.values()
                if recipe.name == name
            ]
            return found if "{game}" in output else found[0]

        return files

    def settings(self, recipe: str, rule: str = "") -> Callable[[Wildcards], StepSettings]:
        """Ask for the settings that a recipe has for a rule, which by default has its name."""

        def of_job(wildcards: Wildcards) -> StepSettings:
            job = Job(rule or recipe, wildcards.get("part", WHOLE))
            return self._recipe(recipe, wildcards).settings[job]

        return of_job

    def current_folders(self, _: Wildcards) -> list[str]:
        """Return the folder of every recipe that the dataset rests on."""
        return list(map(self._results.folder_of, self._recipes.values()))

    def _expanded_outputs(self, recipe: Recipe) -> list[str]:
        label = self._results.label(recipe)
        return [
            file
            for rule, part in recipe.settings
            for file in expand(
                getattr(self._rules, rule).output, game=recipe.game, recipe=label, part=part
            )
        ]

    # Running

    def start_build(self) -> None:
        """Refuse a build that must fail, keep all others out, and stop at once on a signal."""
        with _reporting():
            runs_here = not os.environ.get(preflight.ON_A_CLUSTER)
            self._refuse_what_must_fail(runs_here)
            data.take(self.folder)
        interrupt_on_signals()  # Snakemake's own handler would wait for the running jobs.

    def run(
        self,
        step: Callable[..., Any],
        inputs: Any,
        outputs: Any,
        log: Any,
        **settings: Any,
    ) -> None:
        """Call a step with a job's named inputs and outputs, and these settings, as keywords."""
        call = Call(
            step,
            arguments={name: self._inside(files) for name, files in inputs.items()} | settings,
            outputs={name: self._inside(files) for name, files in outputs.items()},
            log=self._inside(log[0]),
        )
        with _reporting():
            self._join_build()
            for notice in workers.run(call, self.folder):
                logger.warning(notice, extra={"notice": True})

    def _join_build(self) -> None:
        """Do for a module what `start_build` does, since a module's `onstart` is not run."""
        with self._beginning:  # The first jobs arrive here together.
            if not (self._has_begun or data.is_taken_for_us(self.folder)):
                self._refuse_what_must_fail(runs_here=False)
                data.share(self.folder)
            self._has_begun = True

    def _refuse_what_must_fail(self, runs_here: bool) -> None:
        def is_made(game: str, recipe: str, job: Job) -> bool:
            return self._results.is_made(self._recipes[game, recipe], job)

        preflight.refuse_what_must_fail(self.plan, self.folder, is_made, runs_here)

    def _inside(self, files: Any) -> Any:
        """Return Snakemake's paths as they count from the data folder, in which a step runs."""
        if not isinstance(files, str):
            return list(map(self._inside, files))
        return Path(str(files).removeprefix(self._prefixed_root))


def in_part(output: str, part: Callable[[Wildcards], str]) -> InputFunction:
    """Ask for a stage's output in the same game and recipe, but in another part."""
    return lambda job: expand(output, game=job.game, recipe=job.recipe, part=part(job))[0]


def in_parts(output: Callable[[], str], parts: Callable[[Wildcards], list[str]]) -> InputFunction:
    """Do as `in_part` for several. The output is a function, so that a rule can name its own."""
    return lambda job: expand(output(), game=job.game, recipe=job.recipe, part=parts(job))


@contextmanager
def _reporting() -> Iterator[None]:
    """Log a NoughtsError, which `noughts build` then prints alone, and stop Snakemake."""
    try:
        yield
    except NoughtsError as error:
        logger.error(f"error: {error}", extra={"failure": error})
        raise WorkflowError("See the error above.") from None
