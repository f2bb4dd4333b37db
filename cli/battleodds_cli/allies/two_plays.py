"""An answer for the usual orders of loss, with that of best play beside it."""

import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from battleodds_frontend.allies.figures import Answer
from battleodds_frontend.allies.play import beside_best_play, best_play_options, in_good_time
from battleodds_frontend.report import Report

from ..output import Output, progress_bar

_Answer = TypeVar("_Answer", bound=Answer)


def show_both(
    out: Output,
    solve: Callable[..., _Answer],
    report: Callable[[_Answer, bool], Report],
    options: dict[str, Any],
    *other_battles: Mapping[str, Any],
    is_countered: bool = False,
    more_data: Mapping[str, object] = {},
) -> None:
    """`solve` takes the `options`. JSON has only what they ask for."""
    extra = (
        {} if out.as_json else best_play_options(options, *other_battles, is_countered=is_countered)
    )
    plain, best = {name: value for name, value in options.items() if name not in extra}, None
    with progress_bar("Solving") as bar:
        start = time.process_time()
        usual = solve(**plain, progress=bar)
        if extra:
            spent = time.process_time() - start
            best = in_good_time(lambda each: solve(**options | extra, progress=each), bar, spent)

    def both(full: bool) -> Report:
        if not extra:
            return report(usual, full)
        goal = extra["goal"]
        asks = "--best-losses both" + f" --goal {goal}" * (goal != "win")
        return beside_best_play(report(usual, full), usual, best, goal, asks)

    out.show(both, lambda: {**usual.to_dict(), **more_data})
