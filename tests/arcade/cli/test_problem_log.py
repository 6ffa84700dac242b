from cannonade_arcade.cli.problem_log import MOST_BYTES, log_problems
from cannonade_core.api import Problem


def test_the_log_keeps_the_newest_problems_within_its_size(tmp_path, monkeypatch):
    monkeypatch.setenv("CANNONADE_HOME", str(home := tmp_path / "new"))
    log_problems(Problem("error", "x", f"100%s {n} " + "-" * 5000) for n in range(200))
    sizes = {file.name: file.stat().st_size for file in home.iterdir()}
    assert sizes.keys() == {"problems.log", "problems.log.1"}
    assert max(sizes.values()) <= MOST_BYTES
    assert "error[x]: 100%s 199 " in (home / "problems.log").read_text()
