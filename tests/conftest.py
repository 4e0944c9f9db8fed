import gc
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from builds import build, write_config
from commands import ENVIRONMENT, PYTHON
from commands import noughts as run_noughts
from filelock import FileLock
from hypothesis import settings

import noughts
from noughts import bundle

gc.set_threshold(200_000)  # the naive solvers keep millions of objects, which are slow to scan
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The folder of a real build of shared_dataset.yaml. Tests must not change it.

    Set NOUGHTS_TEST_DATA to a folder to keep the build from one run to the next.
    """
    shared = shared_folder(tmp_path_factory)
    folder = Path(os.environ.get("NOUGHTS_TEST_DATA") or shared / "data")
    with FileLock(shared / "data.lock"):
        config = Path(__file__).with_name("shared_dataset.yaml")
        run_noughts("build", "--config", config, "--data", folder)
    return folder


@pytest.fixture(scope="session")
def dataset(data):
    with noughts.open(data) as opened:
        yield opened


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A folder with a tiny config and its finished build. Tests change only copies of it."""
    return built_once(shared_folder(tmp_path_factory) / "tiny")


@pytest.fixture(scope="session")
def assorted(tmp_path_factory):
    """The folder of a build of assorted_games.yaml. Tests must not change it."""
    settings = yaml.safe_load(Path(__file__).with_name("assorted_games.yaml").read_text())
    return built_once(shared_folder(tmp_path_factory) / "assorted", **settings) / "data"


def built_once(folder, **settings):
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "data" / "datapackage.json").exists():
            write_config(folder, **settings)
            build(folder)
    return folder


def shared_folder(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture
def project(tiny, tmp_path):
    return shutil.copytree(tiny, tmp_path / "project")


@pytest.fixture
def checkout(project):
    """A copy of the source beside a finished build, and a way to run plain Snakemake on it."""
    shutil.copytree(bundle.PACKAGE, project / "src" / "noughts")
    shutil.copy(bundle.SNAKEFILE, project)
    for folder in ("workflow", "profiles"):
        shutil.copytree(bundle.ROOT / folder, project / folder)

    def run(*command):
        environment = {**ENVIRONMENT, "PYTHONPATH": str(project / "src")}
        command = [PYTHON, "-m", *command]
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)

    return run
