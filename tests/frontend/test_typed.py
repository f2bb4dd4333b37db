import pytest

from battleodds import InputError
from battleodds_frontend.typed import parse_count, parse_range


@pytest.mark.parametrize(
    ("count", "texts"),
    [
        (30, ["30", " 30 ", "+30", "30.0", "30.00", "3e1", "３０"]),
        (-3, ["-3"]),
        (1000, ["1,000", "1_000", "1 000", "1\u202f000", "1'000", "1’000", "1k", "1K", "1e3"]),
        (1500, ["1.5k", "1.5e3", "1.500e3", "1,500.0"]),
        (10**6, ["1e6", "1E+6", "1.000.000", "1'000'000", "1M", "1,000k"]),
    ],
)
def test_counts(count, texts):
    assert [parse_count("troops", text) for text in texts] == [count] * len(texts)


@pytest.mark.parametrize(
    ("text", "cure"),
    [("1.000", "1000 or 1$"), ("10.000", "10000 or 10$"), ("2.500k", "2500k or 2.5k$")],
)
def test_an_ambiguous_count_is_refused_with_both_readings(text, cure):
    with pytest.raises(InputError, match=f"thousands or decimals; write {cure}"):
        parse_count("troops", text)


@pytest.mark.parametrize(
    "text", ["", "k", "1.5", "1,5", "1,5k", "1e-3", "1.0005k", "1.000.00", "1e999", "1kk", "9" * 99]
)
def test_anything_else_is_no_count(text):
    with pytest.raises(InputError, match="troops must be a whole number") as caught:
        parse_count("troops", text)
    assert caught.value.argument == "troops"


def test_a_range_takes_the_same_counts():
    assert parse_range("troops", "1k-1e4:1'000") == range(1000, 10_001, 1000)
