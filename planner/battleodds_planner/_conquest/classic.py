"""The classic board: 42 territories and 83 borders."""

from collections.abc import Mapping
from types import MappingProxyType

# Each border stands once, under whichever of its territories comes first.
_BOARD: dict[str, dict[str, tuple[str, ...]]] = {
    "North America": {
        "Alaska": ("Northwest Territory", "Alberta", "Kamchatka"),
        "Northwest Territory": ("Greenland", "Alberta", "Ontario"),
        "Greenland": ("Ontario", "Quebec", "Iceland"),
        "Alberta": ("Ontario", "Western United States"),
        "Ontario": ("Quebec", "Western United States", "Eastern United States"),
        "Quebec": ("Eastern United States",),
        "Western United States": ("Eastern United States", "Central America"),
        "Eastern United States": ("Central America",),
        "Central America": ("Venezuela",),
    },
    "South America": {
        "Venezuela": ("Peru", "Brazil"),
        "Peru": ("Brazil", "Argentina"),
        "Brazil": ("Argentina", "North Africa"),
        "Argentina": (),
    },
    "Europe": {
        "Iceland": ("Great Britain", "Scandinavia"),
        "Great Britain": ("Scandinavia", "Northern Europe", "Western Europe"),
        "Scandinavia": ("Northern Europe", "Ukraine"),
        "Northern Europe": ("Western Europe", "Southern Europe", "Ukraine"),
        "Western Europe": ("Southern Europe", "North Africa"),
        "Southern Europe": ("Ukraine", "North Africa", "Egypt", "Middle East"),
        "Ukraine": ("Ural", "Afghanistan", "Middle East"),
    },
    "Africa": {
        "North Africa": ("Egypt", "East Africa", "Congo"),
        "Egypt": ("East Africa", "Middle East"),
        "East Africa": ("Congo", "South Africa", "Madagascar", "Middle East"),
        "Congo": ("South Africa",),
        "South Africa": ("Madagascar",),
        "Madagascar": (),
    },
    "Asia": {
        "Ural": ("Siberia", "Afghanistan", "China"),
        "Siberia": ("Yakutsk", "Irkutsk", "Mongolia", "China"),
        "Yakutsk": ("Kamchatka", "Irkutsk"),
        "Kamchatka": ("Irkutsk", "Mongolia", "Japan"),
        "Irkutsk": ("Mongolia",),
        "Mongolia": ("Japan", "China"),
        "Japan": (),
        "Afghanistan": ("China", "Middle East", "India"),
        "China": ("India", "Siam"),
        "Middle East": ("India",),
        "India": ("Siam",),
        "Siam": ("Indonesia",),
    },
    "Australia": {
        "Indonesia": ("New Guinea", "Western Australia"),
        "New Guinea": ("Western Australia", "Eastern Australia"),
        "Western Australia": ("Eastern Australia",),
        "Eastern Australia": (),
    },
}

CLASSIC_CONTINENTS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {continent: tuple(territories) for continent, territories in _BOARD.items()}
)
"""The territories of each continent."""

CLASSIC_BORDERS: tuple[tuple[str, str], ...] = tuple(
    (territory, neighbour)
    for territories in _BOARD.values()
    for territory, neighbours in territories.items()
    for neighbour in neighbours
)
"""Pairs of neighbours. Some printings leave out East Africa and Middle East."""

# What other printings, and players, call them.
OTHER_NAMES = {
    "Northwest Territory": ("North West Territory", "Northwest Territories", "NW Territory", "NWT"),
    "Quebec": ("Québec", "Eastern Canada"),
    "Western United States": ("Western US", "Western USA", "West US", "West USA"),
    "Eastern United States": ("Eastern US", "Eastern USA", "East US", "East USA"),
    "Great Britain": ("Britain", "UK"),
    "Ukraine": ("Russia",),
    "Congo": ("Central Africa",),
    "Ural": ("Urals",),
    "Middle East": ("Mideast",),
    "Siam": ("Southeast Asia", "South East Asia", "SE Asia"),
}
