from ..tables.tools import FORMAT_1, edit
from .tools import run, run_json


def test_building_into_the_users_folder_serves_the_risk_commands(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLEODDS_TABLES", str(tmp_path / "new"))
    rules = ["--attack-dice", 1, "--defend-dice", 1, "--defend-faces", 8, "--ties", "attacker"]
    assert "battleodds tables build" in run("risk", "odds", 1, 1, *rules, status=1)
    assert "built" in run("tables", "build", "--depth", 200, *rules)
    assert run_json("tables", "build", "--depth", 200, *rules)["tables"][0]["skipped"]
    assert run_json("risk", "odds", 1, 1, *rules)["win_chance"] == 21 / 48
    assert len(run_json("tables", "info")["tables"]) >= 13


def test_info():
    shown = run("tables", "info", FORMAT_1)
    (data,) = run_json("tables", "info", FORMAT_1)["tables"]
    for part in ("3d6 v 2d6", "60 rolls", "1e-16", f"{data['size']:,}", data["checksum"], "bound"):
        assert part in shown
    assert data["extrapolation_error"] < data["error_bound"] < 1e-11


def test_exit_statuses(tmp_path):
    copy = tmp_path / FORMAT_1.name
    copy.write_bytes(FORMAT_1.read_bytes())
    assert "1 of 1 passed" in run("tables", "verify", copy)
    assert "No difference" in run("tables", "diff", FORMAT_1, copy)
    edit(copy, "short_defender_settled", (1, 3))
    assert "fails its checksum" in run("tables", "verify", copy, status=1)
    assert "fails its checksum" in run("tables", "info", copy, status=1)
    assert "fails its checksum" in run("risk", "odds", 3, 2, "--tables", tmp_path, status=1)
    assert "1e-12 at defenders = 1, loss = 3" in run("tables", "diff", FORMAT_1, copy, status=1)
    assert run_json("tables", "diff", FORMAT_1, copy, "--tolerance", "1e-11")["ok"]
    assert not run_json("tables", "verify", copy, status=1)["ok"]
    assert "no table file" in run("tables", "verify", tmp_path / "typo", status=2)
