import pytest

from ..tables.tools import FORMAT_1, PROJECT_TABLES, edit
from .tools import run, run_json


def test_building_into_the_users_folder_serves_the_risk_commands(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLEODDS_TABLES", str(tmp_path / "new"))
    rules = ["--attack-dice", 1, "--defend-dice", 1, "--defend-faces", 8, "--ties", "attacker"]
    assert "built" in run("tables", "build", "--depth", 200, *rules)
    assert run_json("risk", "odds", 1, 1, *rules)["win_chance"] == 21 / 48
    assert run_json("tables", "build", "--depth", 200, *rules)["tables"][0]["skipped"]
    assert len(run_json("tables", "info")["tables"]) >= 13


def sweep(folder, text, *words, status=0):
    (folder / "sweep.txt").write_bytes(text.encode() if isinstance(text, str) else text)
    words = ["--rule-sets", folder / "sweep.txt", "--out", folder / "out", "--depth", 100, *words]
    return run("tables", "build", *words, "--jobs", 1, status=status)


def test_a_file_names_many_rule_sets(tmp_path):
    lines = "\ufeff# a sweep\r\n--bunker  # Legacy\r\n\r\n\t--attack-dice 1 --defend-faces 4,6\r\n"
    sweep(tmp_path, lines + "--defend-bonus +1 --capped")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "risk-1d6-2d4_6-defender.h5",
        "risk-3d6-2d6p1-defender-capped.h5",
    ]


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        ("--wall\n--bunkr", [], "line 2 of --rule-sets: No such option"),
        ("--attack-dice 9", [], "line 1 of --rule-sets: attack_dice must be"),
        ("--defend-bonus '1", [], "line 1 of --rule-sets: No closing quotation"),
        ("# nothing", [], "names no rules"),
        ("--wall\n--bunkr".encode("utf-16"), [], "line 2 of --rule-sets: No such option"),
        (b"\x81\x8d", [], "is not text"),
        ("--wall", ["--capital"], "go on the file's lines"),
    ],
)
def test_a_wrong_file_of_rule_sets_builds_nothing(text, words, message, tmp_path):
    assert message in sweep(tmp_path, text, *words, status=2)
    assert not (tmp_path / "out").exists()


def test_info():
    shown = run("tables", "info", FORMAT_1)
    (data,) = run_json("tables", "info", FORMAT_1)["tables"]
    for part in ("3d6 v 2d6", "60 rolls", "1e-16", f"{data['size']:,}", data["checksum"], "bound"):
        assert part in shown
    assert data["extrapolation_error"] < data["error_bound"] < 1e-11


def test_a_dataset_that_one_format_lacks_is_not_called_equal():
    shown = run("tables", "diff", FORMAT_1, PROJECT_TABLES / FORMAT_1.name, "--tolerance", "1e-11")
    assert "small_mean_losses: only in B, whose format is newer\n" in shown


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


def test_a_comparison_says_first_whether_the_answers_differ():
    def first_line(other, status):
        return run("tables", "diff", FORMAT_1, other, status=status).splitlines()[0]

    assert first_line(FORMAT_1, 0) == "The answers are the same."
    assert first_line(PROJECT_TABLES / FORMAT_1.name, 1).startswith("The answers agree, to within")
    other_dice = PROJECT_TABLES / "risk-3d6-3d6-defender.h5"
    assert first_line(other_dice, 1).startswith("The answers differ, by up to")
