"""Plain tables."""

from collections.abc import Iterable, Sequence

from rich.table import Table


def table(aligns: str, rows: Iterable[Sequence[str]], headings: Sequence[str] = ()) -> Table:
    """An indented table. `aligns` has a `<` for each column of words and a `>` for numbers."""
    result = Table(box=None, padding=(0, 0, 0, 2), show_header=bool(headings), header_style="dim")
    for place, align in enumerate(aligns):
        heading = headings[place] if headings else ""
        result.add_column(heading, justify="left" if align == "<" else "right", overflow="fold")
    for row in rows:
        result.add_row(*row)
    return result
