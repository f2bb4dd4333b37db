"""Many battles at once, for `many`, `purchase` and `best_order`. See docs/allies-choices.md.

A `battle_group` shares its rules of combat, and lays its forces out as `loss_lines` for the two
`sweeps`. `each_battle` sweeps forward, for every figure of unrelated battles. `choice_scores`
sweeps backward, for one figure of many choices against the same enemy.
"""
