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
from bot.engine.combat.campaign import armies_for
from bot.orders.odds_query import OddsQuery, query_of_attack
from bot.orders.ranking import (
    borders_first,
    claims_first,
    idlest_stacks,
    neediest_targets,
    strongest_attacks,
)
from bot.panel import routes
from bot.panel.context import PanelContext
from bot.panel.controls import MENU_LIMIT, Button
from bot.presentation.odds import odds_if_known, percent

_FEW = 3
# Buttons come with every reply, and odds take a quarter of a second with 1,000 on each side.
_QUICK_ODDS = 150


def query_for(panel: PanelContext, offer: AttackOffer) -> OddsQuery:
    return query_of_attack(panel.seen, Attack(panel.player, offer.origin, offer.target))


def has_odds_on_button(query: OddsQuery) -> bool:
    return min(query.attackers, query.defenders) <= _QUICK_ODDS


def _chance(panel: PanelContext, offer: AttackOffer) -> float | None:
    query = query_for(panel, offer)
    odds = odds_if_known(query) if has_odds_on_button(query) else None
    return odds.win if odds else None


def by_odds(panel: PanelContext, offers: Sequence[AttackOffer]) -> list[AttackOffer]:
    """The best chance first. A battle too big for odds keeps its place at the front."""
    chances = {offer: _chance(panel, offer) for offer in offers}
    return sorted(offers, key=lambda o: -1 if (win := chances[o]) is None else -round(win, 3))


def trade_buttons(panel: PanelContext) -> list[Button]:
    sets, best = panel.offered(TradeOffer)[:1], routes.GiveOrder(panel.token, "trade", "best")
    return [Button(f"Trade a set for {s.armies}", best, "success") for s in sets]


def placing_buttons(panel: PanelContext) -> list[Button]:
    seen, player, buttons = panel.seen, panel.player, []
    for claim in panel.offered(ClaimOffer):
        for name in claims_first(seen, player, claim.territories)[:_FEW]:
            buttons.append(Button(f"Claim {name}", panel.do(Claim(player, name)), "primary"))
    for offer in panel.offered(PlaceOffer)[:1]:
        for name in borders_first(seen, offer.territories)[:_FEW]:
            label = f"+{offer.armies}{' neutral' * offer.neutral} on {panel.with_armies(name)}"
            action = Place(player, (Placement(name, offer.armies, offer.neutral),))
            buttons.append(Button(label, panel.do(action), "primary"))
        if offer.divisible and offer.armies > 1:
            spread = routes.GiveOrder(panel.token, "place", "spread")
            buttons.append(Button(f"Spread {offer.armies}", spread))
    return buttons


def attack_buttons(panel: PanelContext, among: int = MENU_LIMIT) -> list[Button]:
    """The best of the `among` attacks with the numbers most on their side."""
    if not panel.offered(AttackOffer):
        return []
    buttons = []
    for offer in by_odds(panel, strongest_attacks(panel.seen, panel.player)[:among])[:_FEW]:
        ends, chance = f"{offer.origin} → {offer.target}", _chance(panel, offer)
        odds = "" if chance is None else f" {percent(min(chance, 0.999))}"
        label = f"Blitz {ends}{odds}" if panel.seen.armies[offer.target] else f"Enter {ends}"
        blitz = Attack(panel.player, offer.origin, offer.target, blitz=True)
        buttons.append(Button(label, panel.do(blitz), "danger"))
    return buttons


def occupy_buttons(panel: PanelContext) -> list[Button]:
    buttons = []
    for offer in panel.offered(OccupyOffer):
        amounts = {armies_for(offer, "half"): "Half", offer.least: "Min", offer.most: "All"}
        for armies in sorted(amounts, reverse=True):
            action = Occupy(panel.player, armies)
            buttons.append(Button(f"{amounts[armies]} ({armies})", panel.do(action), "primary"))
    return buttons


def move_buttons(panel: PanelContext) -> list[Button]:
    buttons = []
    for offer in idlest_stacks(panel.seen, panel.player)[:2] if panel.offers else ():
        target = neediest_targets(panel.seen, offer.origin)[0]
        label = f"Move {offer.most}: {offer.origin} → {target}{', and end' * offer.ends_turn}"
        buttons.append(
            Button(label, panel.do(Fortify(panel.player, offer.origin, target, offer.most)))
        )
    return buttons


def choice_buttons(panel: PanelContext) -> list[Button]:
    worthwhile = [c for c in panel.offered(Choice) if c.merit > 0 and not c.warning]
    best = sorted(worthwhile, key=lambda choice: -choice.merit)[:2]
    return [Button(choice.label, panel.do(choice.action), "success") for choice in best]


def end_buttons(panel: PanelContext) -> list[Button]:
    return [Button("End turn", panel.do(EndTurn(panel.player))) for _ in panel.offered(EndOffer)]
