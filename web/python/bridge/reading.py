"""Reading a form whose fields arrive as typed, so that every wrong one is found at once."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from battleodds import InputError
from battleodds_frontend.typed import parse_count_within

# A field is named as the library names its argument. After a dot may come one row of it.
Problem = tuple[str | None, str]  # field, message

_QUOTATION_OR_NAME = re.compile(
    r"""(?<!\w)(?P<quote>['"]).*?(?P=quote)(?!\w)
    | \b(?P<switch>[a-z_]+)=True (?:\ \(--[a-z-]+\))?  # as a program sets it, and the command
    | \b[a-z]+(?:_[a-z]+)+\b""",
    re.VERBOSE,
)


class Refusal(Exception):
    """A form that has wrong fields, or that is not filled in yet and invites the player to."""

    def __init__(self, problems: list[Problem], invitation: str | None = None) -> None:
        super().__init__(problems, invitation)
        self.problems, self.invitation = problems, invitation


class Reading:
    """Gathers what is wrong or missing, and raises it as one `Refusal` when its block ends.

    Until then a value that could not be read has a stand-in, so compare values after the block.
    """

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._wanted: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error and (self._problems or self._wanted):
            each = list(dict.fromkeys(self._wanted))
            wanted = ", ".join([*each[:-2], " and ".join(each[-2:])])
            raise Refusal(self._problems, f"Enter {wanted}." if wanted else None)

    def want(self, missing: str) -> None:
        """Invite the player to enter something, such as "the defenders". That is no fault."""
        self._wanted.append(missing)

    def mark(self, field: str, error: InputError) -> None:
        self._problems.append((field, str(error)))

    @contextmanager
    def field(self, field: str) -> Iterator[None]:
        """Put an `InputError` in the block down to `field`, and read on."""
        try:
            yield
        except InputError as error:
            self.mark(field, error)

    def count(
        self, field: str, label: str, text: str, least: int, most: int, blank: int | None = None
    ) -> int:
        """A whole number. An empty field stands for `blank`, and without one it is asked for."""
        if not text.strip():
            if blank is not None:
                return blank
            self.want(label)
            return least
        with self.field(field):
            return parse_count_within(label, text, least, most)
        return least


def in_players_words(message: str, names: Mapping[str, str]) -> str:
    """A message as a sentence, with the form's `names` for keywords. Quoted text stays as typed.

    This is a glossary, word for word. Which field is at fault comes from the error's `path`.
    """

    def reworded(found: re.Match[str]) -> str:
        name = found["switch"] or found[0]
        return found[0] if found["quote"] else names.get(name, name.replace("_", " "))

    words = _QUOTATION_OR_NAME.sub(reworded, message)
    return f"{words[:1].upper()}{words[1:]}{'' if words.endswith(('.', '?')) else '.'}"
