"""What each dataset holds, for people who open a table and for reports that point into one."""

from typing import NamedTuple


class Meaning(NamedTuple):
    holds: str
    axes: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.holds}, by {', '.join(self.axes)}"


MEANINGS = {
    "roll_counts": Meaning(
        "Ways in which one roll can fall", ("attack dice - 1", "defence dice - 1", "loss")
    ),
    "small_win_chances": Meaning(
        "Win chances; n troops in all start at n(n+1)/2", ("attackers", "defenders")
    ),
    "short_defender_settled": Meaning(
        "Losses of an endless attacker against a defender short of dice", ("defenders", "loss")
    ),
    "short_defender_close": Meaning(
        "Chances that the survivor ends short of dice", ("defenders", "attackers", "outcome")
    ),
    "short_attacker_settled": Meaning(
        "Losses of an endless defender against an attacker short of dice", ("attackers", "loss")
    ),
    "short_attacker_close": Meaning(
        "Chances that the survivor ends short of dice", ("attackers", "defenders", "outcome")
    ),
    "full_dice_chances": Meaning(
        "The attacker's loss with full dice, as rows with zeros between", ("rolls", "loss")
    ),
    "full_dice_starts": Meaning("Where each row of full_dice_chances starts", ("rolls",)),
    "full_dice_first_losses": Meaning("The loss at the start of each row", ("rolls",)),
    "gaussian_density": Meaning("Edgeworth series for a row", ("term", "power")),
    "gaussian_win": Meaning("Edgeworth series for a win chance", ("diagonal", "term", "power")),
    "gaussian_win_shifts": Meaning(
        "What a diagonal adds to the mean (0) and to the rolls (1)", ("diagonal", "shift")
    ),
}
