"""A border that is spelt a little differently is read, or refused by name; never dropped."""

import pytest

from ..cli.tools import run, run_json


def asked(stack, target, through, *borders):
    flags = [word for each in borders for word in ("--borders", each)]
    places = "--from", f"{stack} 6", "--take", f"{target} 3", "--through", f"{through} 5"
    return "risk", "conquer", *places, *flags


def chance(*question):
    return round(run_json(*asked(*question))["win_chance"], 4)


@pytest.mark.parametrize(
    ("stack", "target", "shortcut"),
    [
        *(("Harbour", "Castle", f"Harbour{sign}Castle") for sign in ("->", " <-> ", " → ", "=>")),
        ("Harbour", "Castle", "Harbour-Castle."),
        ("Harbour", "Castle", "\x1b[31mHar\u200bbour\x1b[0m-Castle"),
        ("Köln", "Castle", "Koln-Castle"),
        ("St. John", "Castle", "St John-Castle"),
        ("King's Landing", "Castle", "King’s Landing-Castle"),
        ("Bas-Rhin", "Haut-Rhin", "Bas-Rhin,Haut-Rhin"),
        ("Bas-Rhin", "Haut-Rhin", "Bas-Rhin-Haut-Rhin\nBas-Rhin,Meurthe-et-Moselle"),
        ("Trinidad/Tobago", "Castle", "Trinidad/Tobago - Castle"),
    ],
)
def test_what_is_clear_is_read(stack, target, shortcut):
    long_way = f"{stack}-Old Town-{target}"
    assert chance(stack, target, "Old Town", long_way) == 0.2509
    assert chance(stack, target, "Old Town", long_way, shortcut) == 0.8569


@pytest.mark.parametrize("slip", ["Harbor", "Harbuor", "Harbours", "Harboor"])
def test_a_near_miss_is_refused_by_name(slip):
    borders = f"Harbour-Old Town-Castle, {slip}-Castle"
    assert f"{slip!r}: is that 'Harbour'?" in run(
        *asked("Harbour", "Castle", "Old Town", borders), status=2
    )
    guard = "risk", "fortify", "--hold", "Castle 2, Old Town 1", "--against", "Harbour 4"
    assert slip in run(*guard, "--borders", borders, status=2)


@pytest.mark.parametrize(
    ("own", "other"),
    [("Zone 11", "Zone 12"), ("Sector A", "Sector B"), ("Iran", "Iraq"), ("Austria", "Australia")],
)
def test_another_territory_is_passed_over(own, other):
    assert chance(own, "Castle", "Old Town", f"{own}-Old Town-Castle-{other}") == 0.2509


def test_files_add_up_and_the_report_says_what_it_used(tmp_path):
    files = tmp_path / "west-side.txt", tmp_path / "east"
    files[0].write_text("Harbour-Old Town-Moon")
    files[1].write_text("Old Town-Castle")
    text = run(*asked("Harbour", "Castle", "Old Town", *files))
    assert "Borders used: Harbour – Old Town, Castle – Old Town." in text
