"""What a real build redoes for the claims and the report."""

import json

from builds import append, contents, steps_run_since, times

CLAIM = {"name": "c", "location": "l", "statement": "s", "query": "select true"}


def test_an_edit_or_a_loss_reruns_only_what_depends_on_it(project, checkout):
    def rerun():
        before = times(project)
        result = checkout("noughts", "build")
        assert result.returncode == 0, result.stderr
        return {step.removeprefix("all/") for step in steps_run_since(project, before)}

    source = {"citation": "Mine", "claims": [CLAIM]}
    (project / "workflow" / "claims" / "mine.yaml").write_text(json.dumps(source))
    assert rerun() == {"claims", "check", "database", "csv", "draw_report", "install"}
    assert [row[-5] for row in contents(project)["claims"] if row[0] == "mine/c"] == ["confirmed"]

    append(project / "src" / "noughts" / "report" / "templates" / "style.css", "/* edited */")
    assert rerun() == {"draw_report", "install"}
    assert "/* edited */" in (project / "data" / "report.html").read_text(encoding="utf-8")

    figure = min((project / "data" / "figures").iterdir())
    drawing = figure.read_bytes()
    figure.unlink()
    assert rerun() == {"install"}
    assert figure.read_bytes() == drawing
