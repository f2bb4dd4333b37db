"""Counts, chances, territories and ranges, as players type them. The web page uses this too."""

import re
from dataclasses import replace
from decimal import Decimal

from battleodds import InputError, risk
from battleodds._checks import refusal, whole_number
from battleodds.risk._odds import stop_refusal
from battleodds.risk._rules import MOST_TROOPS

_COUNT = re.compile(r"[-+]?(\d{1,3}([,_ \u00a0\u202f]\d{3})+|\d+(_\d+)*)(\.0)?")
_LONGEST_COUNT = 40
_CHANCE = re.compile(r"(\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(e-\d{1,3})?\s*(%?)")
_RANGE = re.compile(r"(.+?)(?:(?:-|–|\.\.)(.+?))?(?::(.+))?")
_DICE = re.compile(r"(\d{0,3})d(\d{1,3})")
_MODIFIERS = {
    "capital": "capital",
    "wall": "wall",
    "zombie": "zombie_defender",
    "zombie-defender": "zombie_defender",
    "zombie_defender": "zombie_defender",
}


def parse_count(name: str, text: str) -> int:
    """Read 1000, 1,000 or 1_000. The library judges whether the number is in range."""
    text = text.strip()
    if len(text) > _LONGEST_COUNT or not _COUNT.fullmatch(text):
        raise refusal(name, text, "a whole number such as 30, 1,000 or 1_000")
    return int(re.sub(r"[^-\d]", "", text.removesuffix(".0")))


def attacking(typed: int, stack: bool, least: int = 1, most: int = MOST_TROOPS) -> int:
    """The library's count for one that, with `stack`, includes the troop left behind."""
    if stack and not least < typed <= most + 1:
        allowed = f"from {least + 1} to {most + 1:,}, as one stays behind"
        raise refusal("attackers", typed, allowed)
    return whole_number("attackers", typed - stack, least, most)


def held_back(stop_until: int | None, attackers: int, stack: bool) -> int:
    """The library's `stop_until` for a limit that is counted in the same way as `attackers`."""
    if not stop_until:
        return 0
    if not 0 < stop_until < attackers:
        raise stop_refusal(stop_until, attackers)
    return stop_until - stack


def parse_chance(text: str) -> float:
    """Read 80%, 80, 0.8 or 80,5%."""
    typed = _CHANCE.fullmatch(text.strip().lower())
    number = Decimal(typed[1].replace(",", ".") + (typed[2] or "")) if typed else None
    if not typed or not number or number > 100:
        raise refusal("chance", text.strip(), "above 0% and at most 100%, such as 80% or 0.8")
    if number == 1 and not typed[3]:
        raise InputError(f"a chance of {text.strip()} is ambiguous: write 1% or 100%", "chance")
    return float(number / 100 if typed[3] or number > 1 else number)


def parse_territory(name: str, text: str, base_rules: risk.Rules) -> int | risk.Territory:
    """Read 5, or 5:capital, 5:capital+wall, 5:zombie, 5:d8, 5:3d8 or 5:plain."""
    count, colon, words = text.partition(":")
    defenders = parse_count(name, count)
    if not colon:
        return defenders
    modifiers, rules = {}, None
    for word in re.split(r"[:+,]", words.lower()):
        if word.strip() in _MODIFIERS:
            modifiers[_MODIFIERS[word.strip()]] = True
        elif dice := _DICE.fullmatch(word.strip()):
            defend_dice = int(dice[1] or base_rules.defend_dice)
            rules = replace(base_rules, defend_dice=defend_dice, defend_faces=int(dice[2]))
        elif word.strip() != "plain":
            allowed = "capital, wall, zombie, plain, or defence dice such as d8 or 3d8"
            raise refusal(f"what follows {count.strip()}:", word, allowed)
    return risk.Territory(defenders, rules, **modifiers)


def parse_range(name: str, text: str) -> range:
    """Read 5, 1-100, or 10-100:10 for every tenth."""
    typed = _RANGE.fullmatch(text.strip()[:200])
    if typed:
        first = parse_count(name, typed[1])
        last, step = parse_count(name, typed[2] or typed[1]), parse_count(name, typed[3] or "1")
        if 0 <= first <= last and step > 0:
            return range(first, last + 1, step)
    raise refusal(name, text.strip(), "a rising range of counts, such as 1-100 or 10-100:10")
