"""Answers as JSON. src/ui/report.tsx has the types of a report."""

from typing import Any

from battleodds_frontend.report import Histogram

Json = dict[str, Any]

MOST_BARS = 40


def as_json(part: object) -> Json:
    """A dataclass's fields, and its `kind`. A histogram is cut into bars."""
    fields = vars(part)
    if isinstance(part, Histogram):
        fields = {"axis": part.axis, "bars": part.bars(MOST_BARS), "unsigned": bool(part.sides)}
    return {"kind": type(part).__name__, **fields}
