"""Best play in the commands."""

import re

import pytest

import battleodds_allies as allies
from battleodds_frontend.allies import play

from ...cli.tools import run, run_json

FORCES = "2 inf, 3 ftr", "4 inf"
INVADE = "invade", "--fleet", "dd, ca, trn", "--enemy-fleet", "dd", "--cargo", "2 inf"


def leading(*words):
    return [" ".join(line.split()) for line in run("allies", *words).splitlines()[2:5]]


def test_the_odds_lead_with_both_plays():
    assert leading("odds", *FORCES) == [
        "Usual order of loss 28.86% -1.49 12.91",
        "Both sides play to win 80.30% -6.72 17.68",
        "The attacker gives up fighters to keep infantry.",
    ]
    assert run_json("allies", "odds", *FORCES) == allies.battle(*FORCES).to_dict()


def test_so_does_an_invasion():
    best = allies.invasion("dd, ca, trn", "dd", ["2 inf"], "3 inf", "3 ftr", best_losses="both")
    _, line, said = leading(*INVADE, "--defender", "3 inf", "--overland", "3 ftr")
    assert line.startswith(f"Both sides play to win {best.attacker_captures:.2%}")
    assert "gives up fighters" in said


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--best-retreat"], "Both sides play for IPC"),
        (["--then", "tank"], "Both sides play to win"),
        (["--counter", "tank"], "Both sides play to hold"),
    ],
)
def test_so_do_other_questions(flags, words):
    assert leading("odds", *FORCES, *flags)[1].startswith(words)


@pytest.mark.parametrize(
    "flags", [["--attacker-order", "ftr"], ["--rounds", 1], ["--best-losses", "Both"]]
)
def test_one_play_is_shown_if_the_flags_settle_it(flags):
    assert "Usual order" not in run("allies", "odds", *FORCES, *flags)


@pytest.mark.parametrize("slower", [3, -1e12], ids=["is not begun", "is broken off"])
def test_best_play_does_not_hold_up_the_usual_answer(slower, monkeypatch):
    monkeypatch.setattr(play, "_MOST_SECONDS", -1)
    monkeypatch.setattr(play, "_LEAST_TIMES_SLOWER", slower)
    text = run("allies", "odds", *FORCES)
    assert "28.86%" in text
    assert "For their best play, add --best-losses both." in text


@pytest.mark.parametrize("hits", ["1 sub, 1 other", "1 by Subs and 1 hit by others"])
def test_losses(hits):
    forces = "sub, dd, cv, 2 ftr", "2 subs, ca"
    best = allies.casualties(*forces, {"submarines": 1, "other": 1})
    assert run_json("allies", "losses", *forces, hits) == best.to_dict()
    text = run("allies", "losses", *forces, hits)
    assert f"should lose 1 carrier, 1 fighter: it then wins {best.value:.2%}" in text


def test_a_defender_is_told_its_own_chance():
    best = allies.casualties("4 inf, 2 tanks", "3 inf, bomber", 2, "defender")
    text = run("allies", "losses", "4 inf, 2 tanks", "3 inf, bomber", 2, "--side", "defender")
    assert f"it then holds {1 - best.value:.2%}" in text


@pytest.mark.parametrize("hits", ["2 dd", "sub", "1 sub 1 other", "1.5", "99"])
def test_unclear_or_impossible_hits_are_refused(hits):
    assert "hits" in run("allies", "losses", "2 dd", "2 subs", hits, status=2)


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        (["inf, 2 ftr", "2 inf", 1], r"lose 1 infantry +2 fighters +0%"),
        (["3 tanks", "2 inf", 2, "--side", "defender"], r"holds 0% of"),
        (["inf", "60 tanks, 9 ftr", 0], r"captures <0\.01% of"),
    ],
)
def test_only_a_settled_battle_is_shown_as_certain(question, shown):
    assert re.search(shown, run("allies", "losses", *question))


def test_advice_for_a_chance_needs_a_retreat_rule():
    question = "allies", "advise", "3 inf", "3 inf", "--best-losses", "both", "--goal", "win"
    assert "with no retreat rule" in run(*question, status=2)
    assert "Press on" in run(*question, "--retreat-at", 1)


def test_a_quick_answer_does_not_call_the_battle_too_large(monkeypatch):
    monkeypatch.setattr("battleodds_allies._solving.best_play.MOST_QUICK_WORK", 1e4)
    forces = "4 inf, 2 art, 3 ftr", "6 inf, 2 tanks"
    quick = allies.battle(*forces, best_losses="both", quick_play=True)
    for said in (quick.notes[-1], run("allies", "odds", *forces)):
        assert "This quick answer" in said
