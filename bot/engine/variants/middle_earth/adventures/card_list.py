"""The adventure deck. Saved games know a card by its title."""

from bot.engine.variants.middle_earth.adventures.effects import AdventureCard, Quest
from bot.engine.variants.middle_earth.adventures.event_cards import (
    Blight,
    Desertion,
    Following,
    Rally,
    Succour,
)
from bot.engine.variants.middle_earth.adventures.powers import (
    Ambush,
    Assault,
    Astray,
    Delay,
    FreeMove,
    Hasten,
    Levy,
    Muster,
    Rampart,
    Recruit,
    Relief,
    Surprise,
)

# Each with its points. A quest gives the site, its territory, and battalions for good and for evil.
# Evil is ahead with two players and good with three, so check changes with benchmarks/selfplay.py.
_MISSIONS = {
    "Word to the Shipwright": (Quest("Grey Havens", "Mithlond", 3, 4), 2),
    "The Far Quays": (Quest("Harlond", "Harlindon", 2, 3), 3),
    "A Knock at a Round Door": (Quest("Hobbiton", "The Shire", 1, 2), 2),
    "Cold Ashes of the North": (Quest("Carn Dum", "Forodwaith", 3, 5), 2),
    "The Goblin Moot": (Quest("Mount Gundabad", "Eastern Angmar", 3, 4), 1),
    "Gossip at the Inn": (Quest("Bree", "Fornost", 2, 1), 2),
    "A Fire on the Hilltop": (Quest("Weathertop", "Weather Hills", 3, 4), 1),
    "The Dwarves' Price": (Quest("Erebor", "Esgaroth", 5, 4), 2),
    "Guest of the Woodland King": (Quest("Elven Halls", "North Mirkwood", 4, 1), 2),
    "Under Golden Leaves": (Quest("Lothlorien", "Lorien", 4, 1), 2),
    "Boats Above the Falls": (Quest("Rauros", "The Wold", 2, 1), 2),
    "Wagons from the East": (Quest("Easterling Encampment", "Brown Lands", 2, 4), 1),
    "The Old Battlefield": (Quest("Dagorlad", "Dead Marshes", 3, 2), 1),
    "Mend the Crossing": (Quest("Tharbad", "Minhiriath", 3, 4), 1),
    "A Riddle by Moonlight": (Quest("Gates of Moria", "Eregion", 2, 3), 2),
    "The Horse-lords' Oath": (Quest("Edoras", "Gap of Rohan", 6, 2), 2),
    "A Debt of the Dead": (Quest("Erech", "Vale of Erech", 6, 3), 2),
    "Swan Banners": (Quest("Dol Amroth", "Belfalas", 4, 1), 2),
    "Seize the Fleet": (Quest("Pelargir", "Lebennin", 4, 3), 2),
    "Hold the Ruined Bridge": (Quest("Osgiliath", "Ithilien", 4, 5), 2),
    "To the Edge of the Fire": (Quest("Mount Doom", "Mount Doom", 5, 1), 3),
    "Tusks and Towers": (Quest("Haradrim Encampment", "Khand", 3, 6), 2),
}

_POWERS = {
    "Farmers Take Up Arms": Levy(2),
    "Riders from Every Vale": Levy(2),
    "The Red Arrow Goes Round": Levy(2),
    "Open the Armoury": Muster(3, "stronghold"),
    "Old Oaths Recalled": Muster(3, "site"),
    "Sails on the Horizon": Muster(4, "port"),
    "Arrows from the Bracken": Ambush(2),
    "Rockfall": Ambush(2),
    "The Trees Are Angry": Ambush(3),
    "Ladders and Rams": Assault(),
    "Charge at Sunrise": Assault(),
    "A Blade Reforged": Assault(),
    "The Unwatched Postern": Surprise(),
    "Horns in the Distance": Relief(3),
    "Wings Overhead": Relief(3),
    "Hidden Reserves": Relief(2),
    "Ditch and Palisade": Rampart(),
    "Lock Shields": Rampart(),
    "Forced March": FreeMove(),
    "An Heir Steps Forward": Recruit(),
    "Snow in the Pass": Delay(2),
    "Hoofbeats on the Road": Delay(1),
    "A Treacherous Guide": Astray(),
    "Walking in Circles": Astray(),
    "A Ranger's Short Cut": Hasten(),
}

_EVENTS = {
    "Beacons on the Peaks": Rally("good", 2),
    "The Free Peoples Meet": Rally("good", 1),
    "Drums Under the Earth": Rally("evil", 1),
    "Songs Round the Campfire": Following(2),
    "Unlooked-for Friends": Succour(14),
    "The Exiles Come Home": Succour(12),
    "A Wolf Winter": Blight("Arnor", 1),
    "Choking Ash": Blight("Mordor", 2),
    "Webs Across the Path": Blight("Mirkwood", 1),
    "Empty Grain Sacks": Desertion(2),
    "Quarrels in the Camp": Desertion(3),
    "A Long Second Breakfast": Delay(1),
    "The River Runs Swift": Hasten(),
}

_DECK = (
    *(AdventureCard(title, "mission", *mission) for title, mission in _MISSIONS.items()),
    *(AdventureCard(title, "power", effect, points=1) for title, effect in _POWERS.items()),
    *(AdventureCard(title, "event", effect) for title, effect in _EVENTS.items()),
)
CARDS = {card.title: card for card in _DECK}
