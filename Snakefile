# The noughts dataset. Run `make data`, `noughts build` or `snakemake --cores all`.
#
# A job writes under work/<game>/<rule>-<recipe>/, where the recipe is a hash of its step's code, its
# params and its inputs. So a file that exists is right, and Snakemake only has to make what is
# missing. The last rule links the results into the data folder.

from noughts.pipeline.recipes import Step
from noughts.pipeline.resources import resources_for, threads_for
from noughts.pipeline.wiring import Wiring
from noughts.store.paths import EVERY_GAME as ALL

wiring = Wiring(workflow, config)
plan, limits = wiring.plan, wiring.plan.config.limits
table, file, log_of, made_by = wiring.table, wiring.file, wiring.log, wiring.made_by


wildcard_constraints:
    game=r"(?!all\b[./])[\w-]+",
    part=r"[\d-]+",
    recipe=r"[0-9a-f]{16}(\.\d+)?",


onstart:
    wiring.begin()


include: "workflow/rules/describe.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/large_grids.smk"
include: "workflow/rules/sql.smk"
include: "workflow/rules/finish.smk"


rule all:
    default_target: True
    input:
        wiring.dataset,
