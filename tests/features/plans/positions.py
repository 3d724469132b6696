"""The boards that the sentences of sentences.jsonl are typed at, each at the start of red's turn.

The sentences are model-written, and were written before the grammar that reads them.
"""

from collections.abc import Callable
from typing import Any

from bot.engine import Game
from bot.engine.variants.zombies.state import ZombieState
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import RED, position

NAMES = {"blue": "Bob", "yellow": "Yasmin", "green": "Greg"}


def _board(**holdings: str) -> dict[str, Any]:
    """Red's turn in round 4. Holdings are written as `"Peru 3, Brazil 5"`."""
    split = {who: [each.rsplit(" ", 1) for each in at.split(", ")] for who, at in holdings.items()}
    held = {who: {name: int(armies) for name, armies in at} for who, at in split.items()}
    return {"starting": RED, "round": 4, **held}


def americas() -> Game:
    """Red holds South America, and looks north and east."""
    board = _board(
        red="Venezuela 5, Peru 3, Brazil 8, Argentina 4, Central America 6, Alaska 4, "
        "Northwest Territory 2, Iceland 1, Japan 2",
        blue="North Africa 3, Egypt 2, East Africa 2, Congo 1, South Africa 1, Madagascar 1, "
        "Middle East 4, Western United States 2, Alberta 1, India 2, Afghanistan 2",
        yellow="Eastern United States 2, Ontario 3, Quebec 1, Greenland 3, Scandinavia 2, "
        "Great Britain 2, Northern Europe 3, Western Europe 2, Southern Europe 4, Ukraine 5",
        green="Ural 2, Siberia 1, Yakutsk 1, Kamchatka 2, Irkutsk 1, Mongolia 3, China 3, Siam 7, "
        "Indonesia 2, New Guinea 1, Western Australia 1, Eastern Australia 1",
    )
    return position(hands={RED: ("Congo",)}, **board)


def card_set() -> Game:
    """Red holds most of Europe, and three cards that make a set."""
    board = _board(
        red="Ukraine 7, Scandinavia 4, Northern Europe 5, Southern Europe 3, Western Europe 2, "
        "Egypt 5, Iceland 3, East Africa 2, Madagascar 1",
        blue="Ural 2, Siberia 2, Yakutsk 1, Irkutsk 1, Kamchatka 4, Afghanistan 3, Mongolia 2, "
        "Japan 1, Great Britain 2, Alaska 3",
        yellow="Middle East 3, India 2, China 4, Siam 5, Indonesia 1, New Guinea 1, "
        "Western Australia 1, Eastern Australia 1, Congo 2, South Africa 2",
        green="North Africa 4, Brazil 5, Peru 1, Argentina 1, Venezuela 3, Central America 2, "
        "Western United States 1, Eastern United States 2, Alberta 1, Ontario 2, Quebec 1, "
        "Northwest Territory 1, Greenland 3",
    )
    return position(hands={RED: ("Peru", "Alberta", "Brazil")}, sets_traded=2, **board)


def australia() -> Game:
    """Red is likely to take Australia from Siam."""
    board = _board(
        red="Siam 9, India 4, China 5, Mongolia 2, Irkutsk 3, Afghanistan 2, South Africa 4, "
        "Madagascar 1, Quebec 2, Peru 1, Great Britain 1, Yakutsk 1",
        blue="Indonesia 2, New Guinea 1, Western Australia 1, Eastern Australia 2, Japan 1, "
        "Kamchatka 3, Alaska 4, Northwest Territory 2, Alberta 2, Ontario 3, Greenland 3, "
        "Western United States 2, Eastern United States 3, Central America 4",
        yellow="Ural 3, Siberia 2, Ukraine 6, Scandinavia 2, Iceland 2, Northern Europe 2, "
        "Western Europe 2, Southern Europe 3, Middle East 2, Egypt 3, North Africa 4, "
        "East Africa 2, Congo 1, Brazil 3, Venezuela 2, Argentina 1",
    )
    return position(**board)


def last_stand() -> Game:
    """Blue is down to three territories in Africa, and red holds North America."""
    board = _board(
        red="Alaska 5, Northwest Territory 1, Greenland 5, Alberta 1, Ontario 4, Quebec 1, "
        "Western United States 1, Eastern United States 3, Central America 4, North Africa 9, "
        "Egypt 4, Brazil 3",
        blue="Congo 2, South Africa 1, Madagascar 2",
        yellow="Iceland 2, Scandinavia 2, Great Britain 1, Northern Europe 3, Western Europe 3, "
        "Southern Europe 5, Ukraine 6, Venezuela 2, Peru 1, Argentina 1, East Africa 2, Ural 2",
        green="Siberia 2, Yakutsk 1, Kamchatka 4, Irkutsk 1, Mongolia 2, Japan 1, Afghanistan 3, "
        "China 4, Middle East 5, India 3, Siam 6, Indonesia 1, New Guinea 1, "
        "Western Australia 1, Eastern Australia 1",
    )
    return position(hands={RED: ("Japan",), "blue": ("Ural", "Siam")}, sets_traded=3, **board)


def outbreak() -> Game:
    """Zombies stand beside red in South America and Africa, and have left Congo empty."""
    board = _board(
        red="Brazil 7, Peru 3, Venezuela 4, Central America 5, North Africa 6, Egypt 2, "
        "Western Europe 3, Southern Europe 4, Great Britain 2",
        zombies="Argentina 2, East Africa 6",
        empty="Congo 0",
        blue="Western United States 2, Eastern United States 3, Alberta 2, Ontario 3, Quebec 1, "
        "Greenland 3, Northwest Territory 1, Alaska 4, Iceland 2, Kamchatka 2, Japan 1, "
        "South Africa 2, Madagascar 1",
        yellow="Northern Europe 2, Scandinavia 2, Ukraine 5, Middle East 3, Ural 2, Siberia 1, "
        "Yakutsk 1, Irkutsk 1, Mongolia 2, Afghanistan 2, China 3, India 2, Siam 5, Indonesia 1, "
        "New Guinea 1, Western Australia 1, Eastern Australia 1",
    )
    return position("zombies", **board)


def horde() -> Game:
    """A Horde in China stands beside red, who holds Australia."""
    board = _board(
        red="Siam 8, India 5, Indonesia 2, New Guinea 1, Western Australia 3, "
        "Eastern Australia 1, Mongolia 4, Japan 2, Middle East 4",
        zombies="China 0, Ural 3",
        empty="Siberia 0, Afghanistan 0",
        blue="Kamchatka 2, Irkutsk 1, Yakutsk 1, Alaska 4, Northwest Territory 2, Alberta 2, "
        "Ontario 3, Quebec 1, Greenland 4, Western United States 2, Eastern United States 2, "
        "Central America 3, Venezuela 2, Peru 1",
        yellow="Egypt 2, East Africa 2, North Africa 4, Congo 1, South Africa 1, Madagascar 1, "
        "Ukraine 4, Southern Europe 3, Northern Europe 2, Western Europe 2, Scandinavia 1, "
        "Great Britain 2, Iceland 2, Brazil 3, Argentina 1",
    )
    return position("zombies", ledgers=[ZombieState({"China": 3})], **board)


def pub_crawl() -> Game:
    """Red has five bars, and green is down to two."""
    board = _board(
        red="Toucans 7, The Wonky Donkey 3, Neon Moose 4, The Sly Fox 2, Gin Palace 1",
        blue="The Capt's Lounge 3, Last Orders 2, The Pickled Egg 1, Blue Lantern 4, "
        "Karaoke Cave 2",
        yellow="The Rusty Anchor 2, Dizzy's 1, Hops & Dreams 3, The Velvet Owl 5",
        green="The Jolly Otter 1, The Foggy Goat 2",
    )
    return position("drunken", **board)


def rohan() -> Game:
    """Red has leaders in Minas Tirith and Rhudaur, a set, two powers and a mission."""
    board = _board(
        red="Minas Tirith 7, Gap of Rohan 6, West Rohan 3, Lebennin 4, Lamedon 1, Belfalas 3, "
        "Vale of Erech 1, Anfalas 2, Andrast 1, Druwaith Iaur 1, Rhudaur 5, Weather Hills 2, "
        "Lorien 3, The Wold 2",
        blue="Ithilien 2, South Ithilien 1, Minas Morgul 4, Gorgoroth 2, Mount Doom 2, Nurn 1, "
        "Barad-dur 3, Udun Vale 3, Dead Marshes 2, Harondor 1, Umbar 3, Deep Harad 1, Harad 2, "
        "Near Harad 1, Khand 1, Emyn Muil 2, Brown Lands 3, Rhun Hills 1, South Rhun 1",
        yellow="Fangorn 3, Enedwaith 1, Dunland 2, Eregion 1, Moria 4, Gladden Fields 1, "
        "Minhiriath 2, Carrock 2, South Mirkwood 4, Anduin Valley 2, Eastern Mirkwood 2, "
        "North Mirkwood 1, Esgaroth 1, Withered Heath 2, North Rhun 1, Eastern Angmar 2",
        green="The Shire 3, Buckland 2, Fornost 3, Old Forest 1, South Downs 2, Mithlond 4, "
        "Borderlands 3, Forodwaith 3, Evendim Hills 2",
    )
    return middle_earth(
        leaders={"Minas Tirith": 1, "Rhudaur": 1, "Minas Morgul": 1, "Moria": 1, "Fornost": 1},
        adventures=("Open the Armoury", "Charge at Sunrise", "Hold the Ruined Bridge"),
        deck=("Rockfall", "Swan Banners", "Lock Shields"),
        fellowship="Rhudaur",
        good=(RED, "green"),
        hands={RED: ("Angmar", "Nurn", "Gorgoroth")},
        rest="green",
        **board,
    )


POSITIONS: dict[str, Callable[[], Game]] = {
    build.__name__: build
    for build in (americas, card_set, australia, last_stand, outbreak, horde, pub_crawl, rohan)
}
