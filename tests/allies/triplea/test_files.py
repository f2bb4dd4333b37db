import pickle
import zipfile

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import ruleset_from_bytes

from ...cli.tools import run
from .games import EXAMPLE, SOLDIER, attachment, game, xml

TEXT = EXAMPLE.read_text("utf-8")
RULES = allies.load_ruleset(EXAMPLE)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("place", ["map/games", "games", "war-master/map/games", ""])
def test_a_map_is_a_folder_or_a_zip(place, tmp_path):
    name = f"{place}/border_war.xml".lstrip("/")
    members = {name: TEXT, "map/place.txt": "", f"__MACOSX/{place}/._border_war.xml": "\0"}
    archive = zipped(tmp_path / "war.ZIP", members)
    zipfile.ZipFile(archive).extractall(tmp_path / "war")
    assert allies.load_ruleset(archive) == allies.load_ruleset(str(tmp_path / "war")) == RULES
    assert ruleset_from_bytes("war.zip", archive.read_bytes()) == RULES
    assert allies.load_ruleset(allies.load_ruleset(archive).file) == RULES


def test_several_games_are_listed_and_one_can_be_chosen(tmp_path):
    members = {"map/games/border_war.xml": TEXT, "map/games/other.xml": xml({"pike": SOLDIER})}
    archive = zipped(tmp_path / "war.zip", members)
    zipfile.ZipFile(archive).extractall(tmp_path / "war")
    for source in (archive, tmp_path / "war"):
        with pytest.raises(InputError, match=r"2 games, border_war\.xml and other\.xml") as error:
            allies.load_ruleset(source)
        assert allies.load_ruleset(str(error.value).partition("as in ")[2]) == RULES
    with pytest.raises(InputError) as error:
        ruleset_from_bytes("war.zip", archive.read_bytes())
    chosen = ruleset_from_bytes("war.zip", archive.read_bytes(), error.value.games[1])
    assert list(chosen.units) == ["pike"]
    with pytest.raises(InputError, match=r"no such game; it has border_war\.xml and other"):
        allies.load_ruleset(archive / "third.xml")


SAVED = {
    "CRLF and a mark": "\ufeff".encode() + TEXT.replace("\n", "\r\n").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "ANSI": TEXT.replace("The parts", "Régles").encode("cp1252"),
    "old spelling": TEXT.replace("ttach", "ttatch").encode(),
    "letter case": TEXT.replace("unitList", "UNITLIST").replace('"attack"', '"Attack"').encode(),
    "empty subset": TEXT.replace('"game.dtd"', '"game.dtd" []').encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_they_are_found(way):
    assert ruleset_from_bytes("border_war.xml", SAVED[way]) == RULES


def test_the_dtd_is_never_loaded(tmp_path):
    (tmp_path / "game.dtd").write_text('<!ATTLIST diceSides value CDATA "12"> <!broken')
    (tmp_path / "ours.xml").write_text(xml({"pike": SOLDIER}, more="<diceSides/>"))
    assert allies.load_ruleset(tmp_path / "ours.xml").faces == 6


def variables(**lists):
    tags = (
        f'<variable name="{name}">{"".join(map("<element name={!r}/>".format, items))}</variable>'
        for name, items in lists.items()
    )
    return f"<variableList>{''.join(tags)}</variableList>"


def test_variables():
    rules = game(
        dict.fromkeys(("redPike", "redBow", "bluePike", "blueBow"), "") | {"flagman": SOLDIER},
        attachment(
            "Unit",
            "@side@@kind@",
            "attack=@value@ movement=1 defense=@shield@",
            more='foreach="$side$^$kind$:$value$:$shield$"',
        ),
        attachment(
            "UnitSupport", "flagman", "unitType=$all$ side=offence bonus=1 number=1 players=Reds"
        ),
        more=variables(
            side=["red", "blue"],
            kind=["Pike", "Bow"],
            value=["2", "3"],
            shield=["4", ""],
            red=["redPike", "redBow"],
            all=["$red$", "blueBow"],
        ),
    )
    values = [(unit.attack, unit.defence) for unit in rules.units.values()]
    assert values == [(2, 4), (3, 0), (2, 4), (3, 0), (1, 2)]
    (rule,) = rules.units["flagman"].support_rules.values()
    assert list(rule.units) == ["red_bow", "blue_bow", "red_pike"]


DOUBLING = variables(v0=["x" * 999], **{f"v{n + 1}": [f"$v{n}$"] * 9 for n in range(20)})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace('"game.dtd"', '"game.dtd" [<!ENTITY a "b">]'), "declares XML entities"),
        (TEXT.replace('"game.dtd"', '"game.dtd" [<!ENTITY % a SYSTEM "x">]'), "XML entities"),
        ("<svg/>", "not a TripleA game: its XML starts with 'svg'"),
        ("<game><level/></game>", "not a TripleA game: it lists no units"),
        ("", "not valid XML"),
        (TEXT[:3000], "not valid XML: .* line"),
        ("\0\1\2", "is not text"),
        (xml({"pike": "attack=two"}), "attack of 'pike' must be a whole number, not 'two'"),
        (xml({"pike": "isAir=yes"}), "isAir of 'pike' must be true or false, not 'yes'"),
        (xml({"pike": SOLDIER}, more='<diceSides value="1"/>'), "dice of 1 sides"),
        (xml({"mill": "isFactory=true"}), "no unit that fights"),
        (xml({f"u{n}": "" for n in range(1001)}), "limit of 1,000 kinds"),
        (xml({"pike": SOLDIER}, more=DOUBLING), "variables that expand to over"),
        (TEXT.replace('unitType="marine"', 'unitType="x"'), "places 'x' in '7 Sea Zone'"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_no_game(text, message, tmp_path):
    (path := tmp_path / "bad.xml").write_text(text)
    with pytest.raises(InputError, match=message) as error:
        allies.load_ruleset(path)
    assert str(error.value).startswith(f"{path}: ")
    assert error.value.argument == "ruleset"


def test_limits_and_other_files(tmp_path):
    huge = TEXT + " " * 20_000_000
    (tmp_path / "huge.xml").write_text(huge)
    (tmp_path / "text.zip").write_text(TEXT)
    (tmp_path / "turn 3.tsvg").write_bytes(b"\x1f\x8b")
    (tmp_path / "empty").mkdir()
    zipped(tmp_path / "huge.zip", {"games/huge.xml": huge})
    for name, message in {
        "huge.xml": "over the limit of 20,000,000 bytes",
        "huge.zip": "unpacks to over the limit of 20,000,000 bytes",
        "text.zip": "is not a zip",
        "turn 3.tsvg": "only TripleA can read a saved game",
        "empty": "holds no TripleA game",
    }.items():
        with pytest.raises(InputError, match=message):
            allies.load_ruleset(tmp_path / name)


def test_a_game_is_an_ordinary_ruleset(tmp_path):
    assert pickle.loads(pickle.dumps(RULES)) == RULES
    ours = allies.load_ruleset({"extends": str(EXAMPLE), "units": {"marine": {"attack": 2}}})
    assert (ours.units["marine"].attack, ours.positions) == (2, RULES.positions)
    for attack in (2, 3):  # and is read afresh
        (tmp_path / "ours.xml").write_text(xml({"pike": f"attack={attack}"}))
        assert allies.load_ruleset(tmp_path / "ours.xml").units["pike"].attack == attack


def test_a_file_s_text_stays_text(tmp_path):
    text = TEXT.replace("Border War", "[red]War&#155;2J").replace("Marsh", "&#155;[b]Marsh")
    (path := tmp_path / "ours.xml").write_text(text)
    assert run("allies", "units", "--ruleset", path).startswith("[red]War 2J: ")
    refusal = run("allies", "odds", "inf", "@Mars", "--ruleset", path, status=2)
    assert "did you mean [b]Marsh?" in refusal
