"""The few moves that get a button of their own, so that a usual turn takes one tap a step."""

from collections.abc import Sequence

from bot.engine import (
    Attack,
    AttackOffer,
    Choice,
    Claim,
    ClaimOffer,
    EndOffer,
    EndTurn,
    Fortify,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    PlaceOffer,
    TradeOffer,
)
from bot.engine.campaign import armies_for
from bot.orders.likely import (
    borders_first,
    claims_first,
    idlest_stacks,
    neediest_targets,
    strongest_attacks,
)
from bot.orders.odds_query import OddsQuery, query_of_attack
from bot.panel.controls import MENU_LIMIT, Button
from bot.panel.desk import Desk
from bot.telling.odds import odds_if_known, percent

_FEW = 3
# Buttons come with every reply, and odds take a quarter of a second with 1,000 on each side.
_QUICK_ODDS = 150


def query_for(desk: Desk, offer: AttackOffer) -> OddsQuery:
    return query_of_attack(desk.seen, Attack(desk.player, offer.origin, offer.target))


def _chance(desk: Desk, offer: AttackOffer) -> float | None:
    query = query_for(desk, offer)
    odds = odds_if_known(query) if min(query.attackers, query.defenders) <= _QUICK_ODDS else None
    return odds.win if odds else None


def by_odds(desk: Desk, offers: Sequence[AttackOffer]) -> list[AttackOffer]:
    """The best chance first. A battle too big for odds keeps its place at the front."""
    chances = {offer: _chance(desk, offer) for offer in offers}
    return sorted(offers, key=lambda o: -1 if (win := chances[o]) is None else -round(win, 3))


def trade_buttons(desk: Desk) -> list[Button]:
    sets = desk.offered(TradeOffer)[:1]
    return [
        Button(f"Trade a set for {s.armies}", desk.ticketed("do", "trade", "best"), "success")
        for s in sets
    ]


def placing_buttons(desk: Desk) -> list[Button]:
    seen, player, buttons = desk.seen, desk.player, []
    for claim in desk.offered(ClaimOffer):
        for name in claims_first(seen, player, claim.territories)[:_FEW]:
            buttons.append(Button(f"Claim {name}", desk.do(Claim(player, name)), "primary"))
    for offer in desk.offered(PlaceOffer)[:1]:
        for name in borders_first(seen, offer.territories)[:_FEW]:
            label = f"+{offer.armies}{' neutral' * offer.neutral} on {desk.with_armies(name)}"
            action = Place(player, (Placement(name, offer.armies, offer.neutral),))
            buttons.append(Button(label, desk.do(action), "primary"))
        if offer.divisible and offer.armies > 1:
            buttons.append(Button(f"Spread {offer.armies}", desk.ticketed("do", "place", "spread")))
    return buttons


def attack_buttons(desk: Desk, among: int = MENU_LIMIT) -> list[Button]:
    """The best of the `among` attacks with the numbers most on their side."""
    if not desk.offered(AttackOffer):
        return []
    buttons = []
    for offer in by_odds(desk, strongest_attacks(desk.seen, desk.player)[:among])[:_FEW]:
        route, chance = f"{offer.origin} → {offer.target}", _chance(desk, offer)
        odds = "" if chance is None else f" {percent(min(chance, 0.999))}"
        label = f"Blitz {route}{odds}" if desk.seen.armies[offer.target] else f"Enter {route}"
        blitz = Attack(desk.player, offer.origin, offer.target, blitz=True)
        buttons.append(Button(label, desk.do(blitz), "danger"))
    return buttons


def occupy_buttons(desk: Desk) -> list[Button]:
    buttons = []
    for offer in desk.offered(OccupyOffer):
        amounts = {armies_for(offer, "half"): "Half", offer.least: "Min", offer.most: "All"}
        for armies in sorted(amounts, reverse=True):
            action = Occupy(desk.player, armies)
            buttons.append(Button(f"{amounts[armies]} ({armies})", desk.do(action), "primary"))
    return buttons


def move_buttons(desk: Desk) -> list[Button]:
    buttons = []
    for offer in idlest_stacks(desk.seen, desk.player)[:2] if desk.offers else ():
        target = neediest_targets(desk.seen, offer.origin)[0]
        label = f"Move {offer.most}: {offer.origin} → {target}{', and end' * offer.ends_turn}"
        buttons.append(
            Button(label, desk.do(Fortify(desk.player, offer.origin, target, offer.most)))
        )
    return buttons


def choice_buttons(desk: Desk) -> list[Button]:
    worthwhile = [c for c in desk.offered(Choice) if c.merit > 0 and not c.warning]
    best = sorted(worthwhile, key=lambda choice: -choice.merit)[:2]
    return [Button(choice.label, desk.do(choice.action), "success") for choice in best]


def end_buttons(desk: Desk) -> list[Button]:
    return [Button("End turn", desk.do(EndTurn(desk.player))) for _ in desk.offered(EndOffer)]
