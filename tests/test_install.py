"""The package, installed away from its checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from builds import contents, write_config
from commands import ENVIRONMENT

from noughts import bundle


@pytest.mark.slow
def test_a_wheel_builds_in_any_folder(tiny, tmp_path):
    home, project = tmp_path / "my python's home", tmp_path / 'a "project" [1] ${x}'
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=bundle.ROOT,
        check=True,
    )
    venv.create(home, symlinks=True)
    python, [wheel] = home / "bin" / "python", tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, wheel], check=True)
    # The dependencies are borrowed from this environment, which saves downloading them.
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    where = [python, "-c", "import noughts.bundle as bundle; print(bundle.SNAKEFILE)"]
    assert subprocess.check_output(where, text=True, cwd=tmp_path).startswith(str(home))
    write_config(project)
    command = [home / "bin" / "noughts", "build", "--cores", "1"]
    subprocess.run(command, cwd=project, env=ENVIRONMENT, check=True)
    assert contents(project) == contents(tiny)
