"""Run by `make test-slurm`, inside the Slurm of scripts/with_slurm.sh."""

import subprocess

from builds import build, contents, times, write_config
from commands import COLD_NOUGHTS

# That Slurm has no accounting database, and small jobs should be noticed quickly.
WITHOUT_ACCOUNTING = [
    "--slurm-no-account",
    *("--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2"),
    *("--seconds-between-status-checks", "2"),
]


def test_a_sharded_build_on_slurm_gives_the_tables_of_a_local_one(tmp_path):
    local, cluster = tmp_path / "local", tmp_path / "cluster"
    settings = {"games": ["1x4k2"], "limits": {}}
    write_config(local, **settings)
    write_config(cluster, **settings, jobs={"positions": 10, "random_games": 500})
    build(local)
    build(cluster, "--profile", "slurm", "--", *WITHOUT_ACCOUNTING, program=COLD_NOUGHTS)

    assert contents(cluster) == contents(local)
    assert len(times(cluster, "parquet/positions/*")) == 7
    assert len(times(cluster, "parquet/samples/*")) == 2
    last_job = subprocess.check_output(
        ["sbatch", "--parsable", "-o", "/dev/null", "--wrap", "true"]
    )
    assert int(last_job) > 7 * 5
