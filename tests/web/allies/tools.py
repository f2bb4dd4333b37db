import battleodds_allies as allies

from ..tools import assert_shows


def means(result):
    names = ("attacker_ipc_lost", "defender_ipc_lost", "ipc_swing")
    return {name: getattr(result, name).mean() for name in names}


def allies_figures(result):
    names = ("attacker_wins", "defender_wins", "both_destroyed")
    figures = {name: getattr(result, name) for name in names} | means(result)
    for side in ("attacker", "defender"):
        wiped_out = getattr(result, f"{side}_wiped_out")
        figures |= {f"{side}_wiped_out_{kind}": chance for kind, chance in wiped_out.items()}
    return figures | ({} if result.sea else {"attacker_captures": result.attacker_captures})


def assert_fights(visitor, *forces, **options):
    assert_shows(visitor.values(), allies_figures(allies.battle(*forces, **options)))


def enter(visitor, side, **counts):
    for unit, count in counts.items():
        visitor.field(f"{side}: {unit}").fill(str(count))


def unfold(visitor, title):
    fold = visitor.page.locator("summary", has_text=title)
    if not fold.evaluate("summary => summary.parentElement.open"):
        fold.click()
