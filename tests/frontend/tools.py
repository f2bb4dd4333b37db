"""Reading a report, as its dataclasses or as the page's JSON."""

from dataclasses import is_dataclass


def found(data, *keys):
    """Everything within `data` that has all those fields."""
    data = vars(data) if is_dataclass(data) else data
    if isinstance(data, dict):
        if data.keys() >= {*keys}:
            yield data
        data = list(data.values())
    for each in data if isinstance(data, list | tuple) else ():
        yield from found(each, *keys)


def figures(report, field="value"):
    return {each["name"]: each[field] for each in found(report, "name", "value")}


def texts(report):
    return [f"{each['lead']} {each['text']}".strip() for each in found(report, "lead", "text")]


def rows(report):
    return [tuple(row) for table in found(report, "rows") for row in table["rows"]]
