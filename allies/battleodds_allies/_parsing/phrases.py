"""Reading the units and counts in text such as `3 inf tank, 1 bb (damaged)`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battleodds.internal.names import shown, squeezed

from .compounds import is_one_unit, may_be_one, run_together
from .tokens import (
    Token,
    bad_count,
    count_in_figures,
    count_in_words,
    is_apart,
    read_figures,
    split_tokens,
    text_of,
)
from .vocabulary import DAMAGE_WORD, MisreadError, Vocabulary, without_damage

_MOST_TOKENS = 20  # in one name
_PLAIN = re.compile(r"([0-9]{1,4}) (\w+)")
_TIMES = ("x", "*", "×", ":", "=")
_LINKS = ("plus", "with", "then")
_ARTICLES = ("a", "an")


class Phrase(NamedTuple):
    """A unit's name, and the count that goes with it, if any."""

    name: str
    number: int | None = None
    is_all_but: bool = False


class _Name(NamedTuple):
    text: str
    tokens: Sequence[Token]


class _Count(NamedTuple):
    number: int | None  # None for "all"
    is_all_but: bool = False


def read_part(
    part: str, vocabulary: Vocabulary, *, is_order: bool = False, is_run_on: bool = False
) -> list[Phrase]:
    """An order `is_run_on` if it has no commas, so that names are expected side by side."""
    if part in vocabulary.whole_pieces:
        return [Phrase(part)]
    if (plain := _PLAIN.fullmatch(part)) and plain[2] in vocabulary.whole_pieces:
        return [Phrase(plain[2], int(plain[1]))]
    return list(_Reader(part, vocabulary, is_order, is_run_on).phrases())


class _Reader:
    """Turns a part's tokens into names and counts, from left to right, and pairs those."""

    def __init__(self, part: str, vocabulary: Vocabulary, is_order: bool, is_run_on: bool) -> None:
        self._part, self._vocabulary = part, vocabulary
        self._is_order, self._is_run_on = is_order, is_run_on
        self._tokens = split_tokens(part)
        self._items: list[_Name | _Count] = []
        self._last_name: _Name | None = None  # if it is the very last thing read
        self._follows_times = False
        self._dashed: str | None = None  # a count after a dash, as in "infantry - 3"

    def phrases(self) -> Iterator[Phrase]:
        start = 0
        while start < len(self._tokens):
            ahead = self._tokens[start : start + _MOST_TOKENS]
            if ahead[0][0] in _LINKS and not self._name_length(ahead):
                yield from self._paired()
                start += 1
            else:
                start += self._take(ahead)
        yield from self._paired()

    def _take(self, ahead: Sequence[Token]) -> int:
        """Read one thing, and say how many tokens it was."""
        first = ahead[0]
        if first["number"]:
            is_unit = len(ahead) > 1 and self._name_length(ahead[1:])
            number, length = (read_figures(first[0]), 1) if is_unit else count_in_figures(ahead)
            self._add_count(_Count(number))
            return length
        length = self._name_length(ahead)
        if self._is_damage_after(ahead, length):
            return 1
        if length <= 1 and self._is_article(ahead):
            self._add_count(_Count(1))
        elif length:
            self._add_name(ahead[:length])
        elif first["dash"]:
            self._dashed, self._last_name = text_of(ahead[:2]), None
        elif first[0] in _TIMES:
            self._follows_times = bool(self._items) and isinstance(self._items[-1], _Name)
            self._last_name = None
        elif spelled := self._count_in_words(ahead):
            self._add_count(spelled[0])
            return spelled[1]
        else:
            raise self._unknown(ahead)
        return max(length, 1)

    def _name_length(self, tokens: Sequence[Token]) -> int:
        """The most tokens that spell a unit; but `tank 2 art` has no `tank2` in it."""
        word, longest, is_named = "", 0, False
        for length, token in enumerate(tokens, 1):
            if token["number"] and (not word or (is_named and is_apart(tokens[length - 2], token))):
                break
            word += token[0].replace("_", "")
            spelling = self._vocabulary.spelling(word)
            is_named = spelling is not None and not spelling.is_nickname
            if is_named or (spelling and not (self._is_run_on and length > 1)):
                longest = length
        return longest

    def _is_article(self, ahead: Sequence[Token]) -> bool:
        """`a tank` is one tank, but in `2a tank` and in `i a t` the letter is a unit."""
        if ahead[0][0] not in _ARTICLES or (self._items and isinstance(self._items[-1], _Count)):
            return False
        own = self._vocabulary.words.get(ahead[0][0])
        is_before_word = len(ahead) > 1 and len(ahead[1]["word"] or "") > 1
        return is_before_word and ahead[1][0] not in _LINKS and (not own or own.is_nickname)

    def _count_in_words(self, ahead: Sequence[Token]) -> tuple[_Count, int] | None:
        if spelled := count_in_words(ahead):
            return _Count(spelled[0]), spelled[1]
        if not (self._is_order and ahead[0][0] == "all"):
            return None
        if len(ahead) < 2 or ahead[1][0] not in ("but", "except"):
            return _Count(None), 1
        rest = ahead[2:]
        if rest and rest[0]["number"]:
            spelled = read_figures(rest[0][0]), 1
        elif rest:
            spelled = (1, 1) if rest[0][0] in _ARTICLES else count_in_words(rest)
        if not spelled:
            raise MisreadError(f'{shown(self._part)} needs a count, as in "all but 1 fighter"')
        return _Count(spelled[0], is_all_but=True), 2 + spelled[1]

    def _is_damage_after(self, ahead: Sequence[Token], length: int) -> bool:
        """Take the `damaged` of `bb (damaged)`, unless it starts the next name."""
        name, word = self._last_name, ahead[0]
        is_bracketed = self._part[word.end() :].startswith((")", "]"))
        if not (name and word[0] == DAMAGE_WORD and (is_bracketed or not length)):
            return False
        self._items[-1] = self._last_name = name._replace(text=f"{DAMAGE_WORD} {name.text}")
        return True

    def _add_count(self, count: _Count) -> None:
        # In `inf x3 tank` the count belongs to the name before it.
        self._items.insert(len(self._items) - self._follows_times, count)
        self._last_name, self._follows_times = None, False

    def _add_name(self, tokens: Sequence[Token]) -> None:
        before, name = self._last_name, _Name(" ".join(token[0] for token in tokens), tokens)
        self._follows_times = False
        if before and not name.text.startswith(DAMAGE_WORD):
            first, second = (without_damage(squeezed(each.text))[0] for each in (before, name))
            if is_one_unit(first, second, self._vocabulary):
                return
            is_joined = not is_apart(before.tokens[-1], tokens[0])
            if not self._is_run_on and (is_joined or may_be_one(first, second, self._vocabulary)):
                raise run_together(text_of([*before.tokens, *tokens]))
        self._items.append(name)
        self._last_name = name

    def _unknown(self, ahead: Sequence[Token]) -> MisreadError:
        words = [token[0] for token in ahead[:2] if token["word"]]
        if words == [DAMAGE_WORD]:
            return MisreadError(
                f"{shown(self._part)} does not say which units are damaged; "
                'write them apart, as in "1 battleship, 1 damaged battleship"'
            )
        return self._vocabulary.unknown(" ".join(words) if words[0] == DAMAGE_WORD else words[0])

    def _paired(self) -> list[Phrase]:
        """Pair the names in `3 inf 2 art tank`, or in `inf 3 art 2`, with their counts."""
        items, self._items, self._last_name = self._items, [], None
        names_lead = bool(items) and isinstance(items[0], _Name) and isinstance(items[-1], _Count)
        if self._dashed and not names_lead:
            raise bad_count(self._dashed, "is negative")
        self._dashed, self._follows_times = None, False
        step = -1 if names_lead else 1
        phrases, count = [], None
        for item in items[::step]:
            if isinstance(item, _Name):
                phrases.append(Phrase(item.text, *(count or ())))
                count = None
            elif count is None:
                count = item
            else:
                break
        if count is not None:
            example = (
                'an order like "1 inf, tank"' if self._is_order else 'a force like "3 inf, 2 tanks"'
            )
            number = "all" if count.number is None else count.number
            raise MisreadError(
                f"the count {number} in {shown(self._part)} has no unit; write {example}"
            )
        return phrases[::step]
