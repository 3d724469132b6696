"""/leader, /play and /discard."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.variants.middle_earth import CARDS, Discard, PlaceLeader, PlayCard
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import chosen_among
from bot.orders.verb import Namer, Verb, names_in
from bot.orders.verbs import verb_for
from languages import lazy, local_name, tr


def _card_and_place(parts: Sequence[Part]) -> tuple[str, str | None]:
    cards = [name for name in names_in(parts) if name in CARDS]
    places = [name for name in names_in(parts) if name not in CARDS]
    if len(cards) != 1 or len(places) > 1:
        raise Refusal(tr("Name one of your adventure cards, and a territory if it needs one."))
    return cards[0], next(iter(places), None)


def _write_play(action: PlayCard, game: Game, name: Namer) -> str:
    where = (spelt("on"), name(action.territory)) if action.territory else ()
    return " ".join([local_name(action.card), *where])


LEADER = replace(
    verb_for(PlaceLeader, "leader", lazy("Middle-earth: place a leader"), lazy("Rhudaur")),
    in_set_up=lambda game: True,
)
PLAY = Verb(
    "play",
    lazy("Middle-earth: play an adventure card"),
    lazy("the card, and a territory if it needs one"),
    PlayCard,
    lambda game, player, parts: PlayCard(player, *_card_and_place(parts)),
    _write_play,
    lambda game, player: chosen_among(game, player, PlayCard),
    keywords={"card": FILLER},
    names=tuple(CARDS),
    shows_hand=True,
)
DISCARD = replace(
    PLAY,
    name="discard",
    description=lazy("Middle-earth: discard an adventure card from a hand that is too big"),
    example=lazy("the card"),
    kind=Discard,
    build=lambda game, player, parts: Discard(player, _card_and_place(parts)[0]),
    write=lambda action, game, name: local_name(action.card),
    likely=lambda game, player: chosen_among(game, player, Discard),
)
