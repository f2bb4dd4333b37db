import pytest

from battleodds import risk

from ..frontend.tools import figures, found
from .tools import answer, problems, reply

ODDS, NEEDED = "risk.battle.odds", "risk.battle.needed"


def form(**fields):
    blank = {"attackers": "", "defenders": "", "stop_until": "", "territories": []}
    return {"modifiers": {}, "dice": {}, "balanced": False, "stack": False, **blank, **fields}


def test_the_troop_that_stays_and_the_limit_do_not_fight():
    question = form(attackers="1,031", defenders="900", stop_until="5", stack=True)
    assert figures(answer(ODDS, question))["win_chance"] == risk.load().win_chance(1026, 900)


def test_the_losses_come_as_bars_that_hold_the_chances():
    losses = answer("risk.battle.losses", form(attackers="12", defenders="8"))
    battle = risk.load().battle(12, 8)
    assert figures(losses)["attacker_losses"] == battle.attacker_losses.mean()
    wins = [bar["figure"]["value"] for bar in found(losses, "first") if bar["first"] > 0]
    assert sum(wins) == pytest.approx(battle.win_chance)


@pytest.mark.parametrize(("stack", "limit"), [(False, ""), (True, ""), (False, "4"), (True, "4")])
@pytest.mark.parametrize("territories", [[], ["4:capital", "2:plain"]])
def test_the_troops_needed_are_the_fewest_for_the_headline(territories, stack, limit):
    target = form(defenders="5", territories=territories, stack=stack, stop_until=limit)
    needed = figures(answer(NEEDED, {**target, "chance": "80%"}))["troops_needed"]
    assert figures(answer(NEEDED, target))["needed_0.8"] == needed
    short, enough = (answer(ODDS, {**target, "attackers": str(n)}) for n in (needed - 1, needed))
    name = "path_win_chance" if territories else "win_chance"
    assert figures(short)[name] < 0.8 <= figures(enough)[name]


def test_the_mean_loss_on_a_path_is_that_of_its_battles():
    odds = risk.load()
    first = odds.battle(6, 3).attacker_losses
    expected = first.mean() + sum(
        first.pmf(lost) * odds.battle(5 - lost, 2).attacker_losses.mean() for lost in range(5)
    )
    path = answer(ODDS, form(attackers="6", defenders="3", territories=["2:plain"]))
    assert figures(path)["path_mean_loss"] == pytest.approx(expected, abs=1e-12)


def test_a_territory_beyond_the_last_troop_is_certain_not_to_fall():
    chances = answer(ODDS, form(attackers="2", defenders="1", territories=["1:plain"] * 2))
    shown = figures(chances, "text")
    assert (shown["taken_2"], shown["taken_3"], shown["path_win_chance"]) == ("24.11%", "0%", "0%")


def test_an_empty_form_invites():
    invitation = "Enter the attackers and the defenders."
    assert reply(ODDS, form()) == {"refusal": {"problems": [], "invitation": invitation}}


def test_every_wrong_field_is_named():
    question = form(attackers="x", defenders="0", stop_until="-1", territories=["2:wall", "y:wall"])
    wrong = problems(ODDS, question)
    assert set(wrong) == {"attackers", "defenders", "stop_until", "territories.1"}
    assert wrong["stop_until"].startswith("The attack limit must be")
    assert wrong["territories.1"].startswith("The troops in territory 3 must be")
    assert "_" not in "".join(wrong.values())


@pytest.mark.parametrize(("kind", "target"), [(ODDS, {}), (NEEDED, {}), (NEEDED, {"chance": "75"})])
def test_a_path_reports_its_progress(kind, target):
    question = form(attackers="90", defenders="30", territories=["20:plain"] * 2, **target)
    shares = []
    assert "answer" in reply(kind, question, shares.append)
    assert any(0 < share < 1 for share in shares)
