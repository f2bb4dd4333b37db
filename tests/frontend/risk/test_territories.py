import pytest

from battleodds import InputError
from battleodds.risk import Rules, Territory
from battleodds_frontend.risk.dice import parse_bonus, parse_faces
from battleodds_frontend.risk.territories import parse_territory


@pytest.mark.parametrize(
    ("text", "territory"),
    [
        ("5", 5),
        ("5:plain", Territory(5)),
        ("5: Bunker + capital", Territory(5, bunker=True, capital=True)),
        ("5:ammo shortage,zombie-defender", Territory(5, ammo_shortage=True, zombie_defender=True)),
        ("5:commander+commander", Territory(5, defend_commanders=2)),
        ("5:2 commanders:station", Territory(5, defend_commanders=2, space_station=True)),
        ("5:leader+stronghold", Territory(5, defend_leader=True, stronghold=True)),
        ("8:d8", Territory(8, Rules(defend_faces=8))),
        ("8:plain+1d8", Territory(8, Rules(3, 1, defend_faces=8))),
        ("8:d8+d6", Territory(8, Rules(defend_faces=[8, 6]))),
        ("8:2d8+wall+d6", Territory(8, Rules(3, 3, defend_faces=[8, 8, 6]), wall=True)),
    ],
)
def test_a_territory_as_players_type_it(text, territory):
    assert parse_territory("territories", text, Rules()) == territory


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5:plain+capital", "plain means no modifiers"),
        ("5:wall+wall", "wall is named twice"),
        ("5:2walls", "not '2walls'"),
        ("5:2wall", "not '2wall'"),
        ("5:bunker+ammo", "both a bunker and an ammo shortage"),
        ("5:attack-leader", "not 'attack-leader'"),
        ("5:", "each word"),
        ("5:4d8+3d6", "from 1 to 6, not 7"),
        ("5:0d8+d6", "from 1 to 6, not 0"),
        ("5:d8+d21", "from 2 to 20, not 21"),
    ],
)
def test_words_that_conflict_or_mean_nothing_are_refused(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_territory("territories", text, Rules())
    assert caught.value.argument == "territories"


def test_faces_and_bonuses_as_players_type_them():
    assert [parse_faces("", text) for text in ("8, 6", "D8+d6", " 8 6")] == [[8, 6]] * 3
    assert [parse_bonus("", text) for text in ("+1,-1", "1 −1")] == [[1, -1]] * 2
    for parse, text in ((parse_faces, "2d8"), (parse_faces, "8,"), (parse_bonus, "1+1")):
        with pytest.raises(InputError, match="dice must be"):
            parse("dice", text)
