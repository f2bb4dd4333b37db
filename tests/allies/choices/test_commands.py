"""`battleodds allies buy` and `battleodds allies order`."""

import inspect

import pytest

import battleodds_allies as allies
from battleodds_allies.internal import OPTIONS
from battleodds_cli.allies.buy import buy
from battleodds_cli.allies.order import order

from ...cli.tools import run, run_json

FORCES = "6 inf, 2 art, 2 tanks", "5 inf, bomber"


@pytest.mark.parametrize(("call", "command"), [(allies.purchase, buy), (allies.best_order, order)])
def test_every_keyword_has_a_flag(call, command):
    keywords = {*inspect.signature(call).parameters, *OPTIONS}
    assert keywords - {parameter.name for parameter in command.params} == {"options", "progress"}


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        (["--chance", "80%", "--units", "inf, 1 ftr"], {"chance": 0.8, "units": "inf, 1 ftr"}),
        (
            ["--buyer", "attacker", "--budget", 12, "--most-units", 2, "--low-luck"],
            {"buyer": "attacker", "budget": 12, "most_units": 2, "low_luck": True},
        ),
    ],
)
def test_buy_as_json(flags, asked):
    assert run_json("allies", "buy", *FORCES, *flags) == allies.purchase(*FORCES, **asked).to_dict()


def test_buy_in_words():
    best = allies.purchase(*FORCES, budget=7)
    text = run("allies", "buy", *FORCES, "--budget", 7)
    assert f"for {best.cost} IPC: the defender holds {best.chance:.2%} of the time" in text
    assert all(f"{rung.chance:.2%}" in text for rung in best.ladder)
    assert "Buy nothing" in run("allies", "buy", *FORCES, "--budget", 2)


def test_buy_repeats_its_question():
    flags = "--chance", "10%", "--units", "inf", "--units", "1 ftr", "--most-units", 4, "--low-luck"
    text = run("allies", "buy", FORCES[0], "5 inf, bomber", *flags)
    assert '--units "infantry, 1 fighter" --most-units 4 --chance 10%' in text
    assert "aa_gun, infantry, artillery, tank, bomber, fighter" in text
    assert "--low-luck" in run("allies", "buy", "inf", "", "--budget", 2, "--low-luck")


def test_buy_refusals():
    assert "--chance" in run("allies", "buy", *FORCES, status=2)
    near = run("allies", "buy", *FORCES, "--chance", "99%", "--units", "1 inf", status=2)
    assert "the best is 1 infantry for 3 IPC" in near


def test_order_as_json():
    found = run_json("allies", "order", *FORCES, "--side", "defender", "--goal", "swing")
    assert found == allies.best_order(*FORCES, side="defender", goal="swing").to_dict()


def test_order_in_words():
    text = run("allies", "order", *FORCES, "--side", "defender")
    assert "The defender should lose bombers, infantry, in that order" in text
    assert "Every order of whole kinds was tried: 2." in text
    assert "default order of loss is the best" in run("allies", "order", "inf, tank", "inf")
