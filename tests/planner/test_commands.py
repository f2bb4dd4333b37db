import subprocess
import sys

import pytest

import battleodds_planner as planner
from battleodds import risk
from tests.cli.tools import run, run_json

AFRICA = ("risk", "conquer", "--from", "Brazil 12, Egypt 7", "--take", "North Africa 4, Congo 3")
FORK = ("risk", "conquer", "--from", "a 15", "--take", "b 2, c 3, d 3", "--borders")


def test_advise():
    shown = run("risk", "advise", 5, 10)
    assert "Roll by hand for now: that wins 13.42%, and a blitz at once 0%." in shown
    assert "Defenders left" in shown
    shown = run("risk", "advise", 101, 20, "--stack")
    assert "Blitz now" in shown
    assert "Commit 25 attackers and hold back 76, counting the one that stays" in shown


def test_json_is_the_librarys(odds):
    for words, result in [
        (("risk", "advise", 15, 20), planner.blitz_or_roll(odds, 15, 20)),
        (("risk", "defence", 5, 4), planner.best_defence(odds, 5, 4)),
        (("risk", "odds", 10, 10, "--retreat-at", 2), planner.retreat(odds, 10, 10, 2)),
        (
            (*AFRICA, "--place", 3, "--balanced"),
            planner.conquest(
                odds, {"bra": 12, "egy": 7}, {"n af": 4, "congo": 3}, place=3, balanced=True
            ),
        ),
    ]:
        assert result.to_dict().items() <= run_json(*words).items()


def test_with_stack_every_count_of_attackers_is_one_more():
    plain, whole = run_json("risk", "advise", 30, 4), run_json("risk", "advise", 31, 4, "--stack")
    assert (whole["attackers"], whole["commit"]) == (31, plain["commit"] + 1)
    assert whole["blitz_from"][1:] == [fewest + 1 for fewest in plain["blitz_from"][1:]]

    plain, whole = run_json("risk", "defence", 5, 4), run_json("risk", "defence", 6, 4, "--stack")
    assert whole["win_chance"] == plain["win_chance"]
    assert whole["exceptions"][0]["most_attackers"] == plain["exceptions"][0]["most_attackers"] + 1

    plain = run_json("risk", "odds", 10, 10, "--retreat-at", 2)
    whole = run_json("risk", "odds", 11, 10, "--retreat-at", 3, "--stack")
    assert (whole["at"], whole["attacker_losses"]) == (3, plain["attacker_losses"])

    whole = run_json("risk", "conquer", "--from", "Brazil 13, Egypt 8", *AFRICA[4:], "--stack")
    assert whole["win_chance"] == run_json(*AFRICA)["win_chance"]
    assert whole["stacks"] == {"Brazil": 13, "Egypt": 8}
    assert whole["attacks"][0]["moves"][0]["survivors"] == 2


def test_balanced_odds_point_to_advice_only_when_rolling_first_is_better():
    assert "battleodds risk advise 5 10" in run("risk", "odds", 5, 10, "--balanced")
    assert "advise" not in run("risk", "odds", 13, 10, "--balanced")
    assert "advise" not in run("risk", "odds", 5, 10)
    shown = run("risk", "odds", 86_000, 101_000, "--balanced")
    assert "Rolling by hand is better" in shown
    assert "advise" not in shown  # which would refuse so many


def test_a_retreat_has_its_own_losses(tmp_path):
    picture = tmp_path / "retreat.svg"
    shown = run("risk", "odds", 10, 10, "--retreat-at", 2, "--keep", 5, "--plot", picture)
    for words in (
        "retreating at 2",
        "47.85%",
        "29.02%",
        "Attacker     6.5",
        "Defender holds with",
    ):
        assert words in shown
    assert "47.85%" in picture.read_text(encoding="utf-8")


def test_defence():
    shown = run("risk", "defence", 10, 10)
    for words in ("45.29%", "one die if the attacker's second die is 4 or more", "2 v 3–10"):
        assert words in shown
    assert "--full" in shown
    assert "--full" not in run("risk", "defence", 10, 10, "--full")
    assert "no choice" in run("risk", "defence", 10, 1)


def test_conquer():
    shown = run(*AFRICA, "--place", 3)
    for words in ("Place 3 on Brazil.", "1. From Brazil, attack North Africa (4).", "From Egypt"):
        assert words in shown
    assert "too many plans" not in shown


def test_several_stacks_on_one_territory(odds, tmp_path):
    shown = run("risk", "odds", "12+12", 18, "--plot", tmp_path / "losses.svg")
    assert "12 + 12 attackers v 18 defenders" in shown
    assert "85.93%" in shown
    assert "Attack with 6, then 13." in run("risk", "odds", "13 + 6", 15, "--stack")
    whole = run_json("risk", "odds", "13+6", "15:capital", "--stack", "--counter", 5)
    attack = planner.combined(risk.load(capital=True), [12, 5], 15, counter=4)
    assert (whole["attackers"], whole["order"], whole["counter"]) == ([13, 6], [6, 13], 5)
    assert (whole["win_chance"], whole["hold_chance"]) == (attack.win_chance, attack.hold_chance)


def test_a_counterattack_adds_to_the_plain_odds():
    words = "risk", "odds", 120, 60, "--capital"
    assert "Takes it, and holds it against 50  31.57%" in run(*words, "--counter", 50)
    data = run_json(*words, "--counter", 0)
    assert data.pop("hold_chance") == pytest.approx(data["win_chance"], abs=1e-12)
    assert data == run_json(*words) | {"counter": 0}


def test_needed_beside_a_stack(odds):
    data = run_json("risk", "needed", 18, "--beside", 13, "--chance", "90%", "--stack")
    assert (data["beside"], data["troops_needed"]) == ([13], 15)
    assert data["win_chance"] == planner.combined(odds, [12, 14], 18).win_chance
    ladder = run_json("risk", "needed", 5, "--beside", "4+4", "--balanced")["ladder"]
    assert ladder[0]["troops_needed"] == 0 < ladder[-1]["troops_needed"]


def test_advise_along_a_path():
    shown = run("risk", "advise", 12, 5, 5, 3)
    for words in ("60.31%", "Blitz every battle  55.37%", "Territory 3"):
        assert words in shown
    plain = run_json("risk", "advise", 12, 5, "3:capital")
    whole = run_json("risk", "advise", 13, 5, "3:capital", "--stack")
    assert whole["onward"][0]["blitz_from"][1] == plain["onward"][0]["blitz_from"][1] + 1
    assert plain["onward"][0]["rules"]["defend_dice"] == 3


def test_fortify(odds):
    words = "risk", "fortify", "--hold", "ven 1, Brazil 2, Peru 2", "--place", 9, "--against"
    shown = run(*words, "c am 4, n af 8")
    for said in ("Place 3 on Venezuela and 6 on Brazil.", "23.69%", "borders Peru"):
        assert said in shown
    data = run_json(*words, "c am 15", "--stack", "--lose", "all", "--enemy-place", 2, "--balanced")
    holdings = {"Venezuela": 1, "Brazil": 2, "Peru": 2}
    best = planner.fortify(odds, holdings, {"c am": 14}, 9, "classic", "all", 2, True)
    assert (best.to_dict() | {"stacks": {"Central America": 15}}).items() <= data.items()


def test_lists_add_up_and_targets_have_modifiers():
    data = run_json("risk", "conquer", "--from", "siam 9", "--take", "new g 2",
                    "--take", "e aus 3:capital", "--through", "indo 1")  # fmt: skip
    path = risk.load().path(9, [1, 2, risk.Territory(3, capital=True)])
    assert data["win_chance"] == pytest.approx(path.win_chance, abs=1e-12)


def test_named_dice_reach_every_command(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLEODDS_TABLES", str(tmp_path))
    plain = run_json("risk", "odds", 12, 8, "--bunker")["win_chance"]
    found = [
        run_json("risk", "conquer", "--from", "peru 12", "--take", "bra 8:bunker")["win_chance"],
        run_json("risk", "advise", 12, 8, "--bunker")["rolling_chance"],
        run_json("risk", "defence", 12, 8, "--bunker")["all_dice_chance"],
        run_json("risk", "odds", 12, 8, "--bunker", "--retreat-at", 0)["win_chance"],
    ]
    assert found == pytest.approx([plain] * 4, abs=1e-12)


def test_borders_may_be_in_a_file(tmp_path):
    file = tmp_path / "my map"
    file.write_bytes("\ufeffA-B-C\r\nB-D\r\nD-Zürich\r\n".encode())
    assert run_json(*FORK, file) == run_json(*FORK, "A-B-C, B-D")
    for encoding in ("utf-16", "cp1252"):  # as Excel saves
        file.write_bytes("A\tB\r\nB\tC\r\nB\tD\r\nD\tZürich\r\n".encode(encoding))
        assert run_json(*FORK, file) == run_json(*FORK, "A-B-C, B-D")
    file.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "is not text" in run(*FORK, file, status=2)
    assert "cannot read 'no-such-map.txt'" in run(*FORK, "no-such-map.txt", status=2)


def test_names_stay_text():
    shown = run("risk", "conquer", "--from", "[red]a 5", "--take", "b\x1b[2J 1",
                "--borders", "[red]a-b\x1b[2J")  # fmt: skip
    assert r"From [red]a, attack b\x1b[2J (1)." in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("advise 5001 3", "from 1 to 5,000"),
        ("advise 5 -3", "defenders must be"),
        ("defence 5 5 --balanced", "always fair"),
        ("odds 5 5 --retreat-at 2 --balanced", "always fair"),
        ("odds 5 5 --retreat-at 2 --stop-until 1", "give one of them"),
        ("odds 5 5 --retreat-at 5", "from 0 to 4"),
        ("odds 5 5 --retreat-at 0 --stack", "from 1 to 4"),
        ("odds 5+ 5", "such as 12+8"),
        ("odds 5+x 5", "'x'"),
        ("odds 5+0 5", "from 1 to 5,000"),
        ("odds 5+5 5 --keep 2", "--keep cannot be used with several stacks"),
        ("odds 5 5 --counter 3 --retreat-at 0", "--retreat-at cannot be used with --counter"),
        ("odds 5 5 --counter -1", "counter must be"),
        ("needed 5 --beside 3 --hold", "--beside cannot be used with --hold"),
        ("needed 5 5 --beside 3", "a path"),
        ("needed 5 --beside 0", "beside must be"),
        ("fortify --hold peru:2 --against japan:3", "no stack borders"),
        ("fortify --hold peru:0 --against brazil:3", "the troops in 'Peru'"),
        ("conquer --from peru:5 --take japan:1", "no stack can reach 'Japan'"),
    ],
)
def test_wrong_calls(words, cause):
    assert cause in run("risk", *words.split(), status=2)


def test_the_plain_odds_do_not_wait_for_the_planner():
    code = "import sys, battleodds_cli.risk; sys.exit('battleodds_planner' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
