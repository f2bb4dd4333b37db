def allies_figures(result):
    figures = {name: getattr(result, name) for name in ("attacker_wins", "defender_wins")}
    figures |= {"both_destroyed": result.both_destroyed, "ipc_swing": result.ipc_swing.mean()}
    return figures | ({} if result.sea else {"attacker_captures": result.attacker_captures})
