"""Words and drawings are no part of what a game is computed from."""

from noughts import bundle
from noughts.runtime.fingerprint import sources


def test_no_game_solver_or_method_is_hashed_with_any_wording():
    package = bundle.PACKAGE
    files = [
        file for part in ("games", "solvers", "methods") for file in (package / part).rglob("*.py")
    ]
    modules = [".".join(file.relative_to(package.parent).with_suffix("").parts) for file in files]
    hashed = {file.relative_to(package).as_posix() for file in sources(modules)}
    assert "games/lines.py" in hashed
    assert {
        name for name in hashed if name.startswith("views/") or name == "text/wording.py"
    } == set()
