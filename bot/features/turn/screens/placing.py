"""The panel's part in claiming, trading and placing."""

from functools import partial

from bot.engine import Claim, ClaimOffer, Place, Placement, PlaceOffer, Trade, TradeOffer
from bot.engine.cards.sets import card_name
from bot.engine.turn.placing import own_part
from bot.features.turn.screens.amounts import amount_rows, narrowed
from bot.features.turn.screens.context import PanelContext
from bot.games.common_story import format_placement
from bot.orders.ranking import borders_first, claims_first
from bot.ui.controls import Button, Item, Menu, Screen, listing
from bot.ui.routes import Route
from languages import local_name, tr

_FEW = 4
_STEPS = (1, 5)


def trade_buttons(panel: PanelContext) -> list[Button]:
    return [
        Button(
            tr("Trade a set for {armies}", armies=offer.armies),
            panel.order("trade", "best"),
            "success",
        )
        for offer in panel.offered(TradeOffer)[:1]
    ]


def sets(panel: PanelContext, start: int = 0) -> Screen:
    items = [
        Item(
            ", ".join(card_name(panel.seen, card) for card in offer.cards),
            panel.do(Trade(panel.player, offer.cards)),
            panel.seen.words.army(offer.armies)
            + "".join(
                ", " + tr("bonus for {territory}", territory=panel.with_armies(n))
                for n in offer.bonus_territories
            ),
        )
        for offer in panel.offered(TradeOffer)
    ]
    menu = listing(tr("Trade…"), items, start, partial(panel.see, "sets"))
    bonuses = (name for offer in panel.offered(TradeOffer) for name in offer.bonus_territories)
    return Screen([menu, [panel.back]], tr("Which set?"), tuple(dict.fromkeys(bonuses)))


def _put(panel: PanelContext, offer: PlaceOffer, name: str, armies: int) -> Route:
    return panel.do(Place(panel.player, (Placement(name, armies, offer.neutral),)))


def _where(panel: PanelContext, offer: PlaceOffer, amount: str, name: str) -> str:
    amount = tr("{neutral} neutral", neutral=amount) if offer.neutral else amount
    return format_placement(amount, panel.with_armies(name))


def _likeliest(panel: PanelContext, offer: PlaceOffer) -> list[str]:
    own = own_part(panel.seen, panel.player, offer).territories
    return borders_first(panel.seen, panel.player, own)[:_FEW]


def placing_buttons(panel: PanelContext) -> list[Button]:
    seen, player, buttons = panel.seen, panel.player, []
    for claim in panel.offered(ClaimOffer):
        for name in claims_first(seen, player, claim.territories)[:_FEW]:
            route = panel.do(Claim(player, name))
            buttons.append(
                Button(tr("Claim {place}", place=local_name(name)), route, "primary", (name,))
            )
    for offer in panel.offered(PlaceOffer)[:1]:
        for name in _likeliest(panel, offer):
            label = _where(panel, offer, f"+{offer.armies}", name)
            route = _put(panel, offer, name, offer.armies)
            buttons.append(Button(label, route, "primary", (name,)))
    return buttons


def _divisible(panel: PanelContext) -> list[PlaceOffer]:
    return [o for o in panel.offered(PlaceOffer)[:1] if o.divisible and o.armies > 1]


def spread_buttons(panel: PanelContext) -> list[Button]:
    return [
        Button(tr("Spread {armies}", armies=o.armies), panel.order("place", "spread"))
        for o in _divisible(panel)
    ]


def splitting_buttons(panel: PanelContext) -> list[Button]:
    """Buttons that place a few, on the territory last placed on, or else on the likeliest."""
    buttons = []
    for offer in _divisible(panel):
        likeliest = _likeliest(panel, offer)
        name = panel.front if panel.front and panel.front in offer.territories else likeliest[0]
        amounts = {n: f"+{n}" for n in _STEPS if n < offer.armies}
        if name not in likeliest:
            amounts[offer.armies] = tr("The rest")
        for armies, label in amounts.items():
            whole = _where(panel, offer, label, name)
            buttons.append(Button(whole, _put(panel, offer, name, armies), about=(name,)))
    return buttons


def claiming_menu(panel: PanelContext, start: int) -> Menu:
    seen, player = panel.seen, panel.player
    items = [
        Item(
            local_name(name),
            panel.do(Claim(player, name)),
            local_name(seen.board.region_of.get(name, "")),
        )
        for offer in panel.offered(ClaimOffer)
        for name in claims_first(seen, player, offer.territories)
    ]
    return listing(tr("Claim another…"), items, start, partial(panel.see, "home"))


def placing_menu(panel: PanelContext, start: int) -> Menu:
    items = [
        Item(
            panel.with_armies(name),
            panel.see("place", panel.number(name))
            if offer.divisible and offer.armies > 1
            else _put(panel, offer, name, offer.armies),
            local_name("for the neutral side") if offer.neutral else "",
        )
        for offer in panel.offered(PlaceOffer)
        for name in borders_first(panel.seen, panel.player, offer.territories)
    ]
    return listing(tr("Place some, or somewhere else…"), items, start, partial(panel.see, "home"))


def place(panel: PanelContext, number: int, *within: int) -> Screen:
    name = panel.territory(number)
    offer = next(offer for offer in panel.offered(PlaceOffer) if name in offer.territories)
    choose, narrow = partial(_put, panel, offer, name), partial(panel.see, "place", number)
    heading = tr("How many go on {territory}?", territory=panel.with_armies(name))
    if within:
        return Screen(narrowed(panel, within, choose, narrow), heading, (name,))
    usual = [Button(f"+{n}", choose(n), "primary") for n in _STEPS if n < offer.armies]
    usual.append(
        Button(
            tr("The rest ({armies})", armies=offer.armies), choose(offer.armies), "primary", (name,)
        )
    )
    others = amount_rows(tr("Another number…"), range(1, offer.armies + 1), choose, narrow)
    return Screen([usual, *others, [panel.back]], heading, (name,))
