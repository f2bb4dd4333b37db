"""Play a thousand small games of Risk at once, to see how bold a bot should be.

Two players share a ring of eight territories. On its turn a player puts three troops on its
largest stack at a border. It then makes its likeliest attack, again and again, for as long as that
has at least the chance that it demands. Whoever holds every territory wins.
"""

import numpy as np

from battleodds import risk

GAMES, TERRITORIES, MOST_TURNS = 1000, 8, 100
# Every attack that the ring allows.
SOURCES = np.tile(np.arange(TERRITORIES), 2)
TARGETS = (SOURCES + np.repeat([1, -1], TERRITORIES)) % TERRITORIES

odds = risk.load()
games = np.arange(GAMES)


def take_turn(owners, troops, player, demanded, rng):
    """One turn of every game. `owners` and `troops` are by [game, territory]."""

    def borders():
        return (owners[:, SOURCES] == player) & (owners[:, TARGETS] != player)

    largest = SOURCES[(borders() * troops[:, SOURCES]).argmax(axis=1)]
    troops[games, largest] += 3 * borders().any(axis=1)

    while True:
        chances = borders() * odds.win_chance(troops[:, SOURCES] - 1, troops[:, TARGETS])
        game = np.flatnonzero(chances.max(axis=1) >= demanded)
        if not game.size:
            return
        best = chances[game].argmax(axis=1)
        source, target = SOURCES[best], TARGETS[best]

        attackers, defenders = troops[game, source] - 1, troops[game, target]
        lost, killed = odds.sample(attackers, defenders, rng=rng)
        won = killed == defenders
        troops[game, source] = 1
        troops[game, target] = np.where(won, attackers - lost, defenders - killed)
        owners[game[won], target[won]] = player


def shares_won(demands, rng):
    """Each player's share of the games. A thousand are played with each going first."""
    wins = np.zeros(2)
    for first in (0, 1):
        owners = rng.permuted(np.tile([0, 1], (GAMES, TERRITORIES // 2)), axis=1)
        troops = np.full((GAMES, TERRITORIES), 3)
        for turn in range(first, MOST_TURNS):
            take_turn(owners, troops, turn % 2, demands[turn % 2], rng)
        wins += [(owners == player).all(axis=1).mean() for player in (0, 1)]
    return wins / 2


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    print("Against a bot that attacks with a chance of 50% or more,")
    for demanded in (0.2, 0.5, 0.8, 0.95):
        wins, losses = shares_won((demanded, 0.5), rng)
        print(f"  one that demands {demanded:.0%} wins {wins:.0%} and loses {losses:.0%}")
