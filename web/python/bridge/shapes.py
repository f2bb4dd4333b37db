"""Parts of an answer that both games use. src/engine/protocol.ts has their types."""

from typing import Any

from battleodds import Distribution

Json = dict[str, Any]

MOST_BARS = 40


def spread(distribution: Distribution) -> Json:
    """The mean, and a range that holds at least nine outcomes in ten."""
    low, high = distribution.quantile([0.05, 0.95]).tolist()
    return {"mean": distribution.mean(), "low": low, "high": high}
