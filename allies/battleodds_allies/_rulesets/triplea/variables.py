"""A game file's variables: `$name$` is a list, and `foreach` repeats an attachment over lists."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from battleodds.internal.names import shown

from .files import MOST_BYTES, Fault

_LIST, _ITEM = re.compile(r"\$([^$:]+)\$"), re.compile(r"@([^@:]+)@")
_BYTES_A_VALUE = 25  # what one would take at least, if it were written out


class Variables:
    """What they expand to is held to the size of a file."""

    def __init__(self, root: Element) -> None:
        self._room = 2 * MOST_BYTES
        self._lists: dict[str, list[str]] = {}
        for variable in root.iterfind("variablelist/variable"):
            items: list[str] = []
            for name in (element.get("name", "") for element in variable):
                earlier = _LIST.fullmatch(name) and self._lists.get(name[1:-1])
                items += map(self._counted, earlier or [name])
            self._lists[variable.get("name", "")] = items

    def expanded(self, attachment: Element) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
        """The name, owner and options of each attachment that it stands for."""
        owner = attachment.get("attachTo") or attachment.get("attatchTo", "")
        for items in self._repeats(attachment.get("foreach", "")):
            options = []
            for option in attachment.iterfind("option"):
                name, count = self._counted(option.get("name", "")), option.get("count")
                value = f"{count}:{option.get('value', '')}" if count else option.get("value", "")
                if not (items and any(items.get(each) == "" for each in _ITEM.findall(value))):
                    options.append((name[:1].lower() + name[1:], self._filled(value, items)))
            yield (
                self._filled(attachment.get("name", ""), items),
                self._filled(owner, items),
                options,
            )

    def _repeats(self, foreach: str) -> Iterator[dict[str, str]]:
        """Lists between colons go in step, and `^` crosses two such groups."""
        groups = []
        for group in filter(None, foreach.split("^", 1)):
            names = [name.strip("$") for name in group.split(":")]
            for name in names:
                if name not in self._lists:
                    raise Fault(f"repeats an attachment over {shown(name)}, which is no variable")
            steps = zip(*map(self._lists.__getitem__, names), strict=False)
            groups.append(
                [dict(zip(names, map(self._counted, step), strict=True)) for step in steps]
            )
        for steps_of_each in itertools.product(*groups):
            yield {
                name: self._counted(item) for step in steps_of_each for name, item in step.items()
            }

    def _filled(self, text: str, items: Mapping[str, str]) -> str:
        def joined(found: re.Match[str]) -> str:
            return ":".join(map(self._counted, self._lists.get(found[1], [found[0]])))

        if items:
            text = _ITEM.sub(lambda at: self._counted(items.get(at[1], at[0])), self._counted(text))
        return _LIST.sub(joined, text) if "$" in text else text

    def _counted(self, text: str) -> str:
        self._room -= _BYTES_A_VALUE + len(text)
        if self._room < 0:
            raise Fault(f"has variables that expand to over {2 * MOST_BYTES:,} bytes")
        return text
