"""Best play, beside the answer for the usual orders of loss."""

from importlib import import_module

from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.allies.play import best_play_options, in_good_time

from ..shapes import Json


def best(question: Json, progress: Progress) -> Json:
    """The report that the function named by `of` gives with best play, and the options for that.

    There are none if the question says how losses are taken. Unless the player is `patient`, there
    is no report for a battle that would take long.
    """
    others = [question[name] for name in ("counter", "crossing") if name in question]
    attacks = [question, *question.get("waves", []), *others]
    given = (each["options"] | each["counts"] for each in attacks)
    options = best_play_options(*given, is_countered="counter" in question)
    if not options:
        return {"options": None, "report": None}
    module, _, name = question["of"].rpartition(".")
    answer = getattr(import_module(f"..{module}", __package__), name)
    asked = question | {"options": question["options"] | options}
    if question["patient"]:
        return {"options": options, "report": answer(asked, progress)}
    try:
        report = in_good_time(lambda watched: answer(asked, watched), progress, 0)
    except InputError:  # which is told if the player asks for it
        report = None
    return {"options": options, "report": report}
