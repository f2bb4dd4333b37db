import base64
from tempfile import gettempdir

import pytest

from ..frontend.tools import figures
from .allies_forms import form
from .tools import answer, reply

RULES = 'format = 2\nextends = "1942"\n[units.ace]\nbased_on = "tank"\nattack = 6\n'


def file(text, name="ours.toml", encoding="utf-8"):
    return {"name": name, "bytes": base64.b64encode(text.encode(encoding)).decode()}


def described(*args, **kwargs):
    return answer("allies.house.describe", {"file": file(*args, **kwargs)})


def test_a_battle_is_fought_by_the_files_rules():
    edition = described(RULES)["edition"]
    assert "ace" in edition["order"]["land_attack"]
    question = form({"ace": 1}, {"tank": 1}, ruleset=edition["name"], rules_file=file(RULES))
    assert figures(answer("allies.battle.odds", question))["attacker_captures"] == 0.5


def test_the_same_file_has_the_same_name_in_a_link():
    name = described(RULES)["edition"]["name"]
    copy = described(RULES.replace("\n", "\r\n"), "../theirs (1).txt")
    assert copy["edition"]["name"] == name
    assert described(RULES.replace("6", "5"))["edition"]["name"] != name


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (RULES + "hit_pionts = 2", "hit_points"),
        ("not toml", "not valid TOML"),
        ('extends = "base.toml"', "base.toml"),
        ("#" * 200_000, "over the limit"),
    ],
    ids=["key", "syntax", "another file", "size"],
)
def test_a_fault_names_the_file_as_the_player_knows_it(text, said):
    fault = described(text)["fault"]
    assert fault.startswith("ours.toml")
    assert said in fault
    assert gettempdir() not in fault


def test_a_file_is_read_as_the_library_reads_it():
    assert (
        described(RULES, encoding="utf-16")["edition"]["units"]
        == described(RULES)["edition"]["units"]
    )


def test_a_link_to_house_rules_asks_for_their_file():
    question = form({"tank": 1}, {"tank": 1}, ruleset="house-0123abcd")
    assert "Choose their file" in reply("allies.battle.odds", question)["refusal"]["invitation"]
