"""The private panel. Its home screen has the likely moves, and leads to every other legal one."""

from collections.abc import Callable, Sequence
from inspect import signature

from msgspec import Struct

from bot.engine import (
    Attack,
    AttackOffer,
    Choice,
    Claim,
    ClaimOffer,
    Fortify,
    MoveOffer,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    PlaceOffer,
    Trade,
    TradeOffer,
)
from bot.engine.cards.sets import card_name
from bot.engine.combat.campaign import half_of
from bot.engine.core.play import is_legal
from bot.engine.core.words import DIE
from bot.orders.odds_query import query_of_attack
from bot.orders.ranking import (
    borders_first,
    claims_first,
    idlest_stacks,
    neediest_targets,
    strongest_attacks,
)
from bot.panel import likely_moves as likely
from bot.panel import routes
from bot.panel.context import PanelContext
from bot.panel.controls import Button, Item, Menu, Row, numbers, page_of, paged
from bot.panel.endings import ending_buttons
from bot.presentation.odds import odds_in_brief


class Screen(Struct, frozen=True):
    rows: Sequence[Row]
    # What is being chosen. The home screen has none: the turn's own prompt stands there.
    heading: str = ""


def _listing(
    panel: PanelContext, placeholder: str, items: list[Item], start: int, screen: str, *address: int
) -> Menu:
    page = page_of(len(items), start)
    shown = items[page.start : page.stop]
    return paged(placeholder, shown, page, len(items), lambda at: panel.see(screen, *address, at))


def _amounts(
    panel: PanelContext,
    placeholder: str,
    span: range,
    choose: Callable[[int], routes.Route],
    within: Sequence[int],
    screen: str,
    *address: int,
) -> Menu:
    shown = range(*within) if within else span
    return numbers(
        placeholder, shown, choose, lambda part: panel.see(screen, *address, part.start, part.stop)
    )


def home(panel: PanelContext, start: int = 0) -> Screen:
    """`start` turns the pages of its one long menu."""
    first = [*likely.trade_buttons(panel), *likely.placing_buttons(panel)]
    first += [*likely.attack_buttons(panel), *likely.occupy_buttons(panel)]
    second = [*likely.choice_buttons(panel), *likely.move_buttons(panel)]
    if panel.offered(MoveOffer):
        second.append(Button(f"{panel.seen.words.fortify.capitalize()}…", panel.see("origins")))
    if len(panel.offered(TradeOffer)) > 1:
        second.append(Button("Another set…", panel.see("sets")))
    groups = [
        Item(f"{group}…", panel.see("choices", index)) for index, group in enumerate(_groups(panel))
    ]
    main_menu = _main_menu(panel, start)
    if groups and not main_menu:
        main_menu = _choice_menu(panel, 0, start, "home")
        del groups[0]
    last = [*likely.end_buttons(panel), *ending_buttons(panel.table, panel.player)]
    if panel.can_undo:
        last.append(Button("Undo", routes.Undo(panel.token)))
    if panel.offers:
        last.append(Button("Type an order", routes.OpenOrderForm(panel.token)))
    else:
        last.append(Button("Refresh", routes.TakeTurn(panel.table.id)))
    return Screen([first, main_menu or [], second, Menu("Other moves…", groups[:25]), last])


def _main_menu(panel: PanelContext, start: int) -> Menu | None:
    seen, player = panel.seen, panel.player
    for claim in panel.offered(ClaimOffer):
        names = claims_first(seen, player, claim.territories)
        items = [
            Item(n, panel.do(Claim(player, n)), seen.board.region_of.get(n, "")) for n in names
        ]
        return _listing(panel, "Claim another…", items, start, "home")
    if placings := panel.offered(PlaceOffer):
        items = [
            _placing_item(panel, o, name)
            for o in placings
            for name in borders_first(seen, o.territories)
        ]
        return _listing(panel, "Place some, or somewhere else…", items, start, "home")
    if panel.offered(OccupyOffer):
        return _occupy_menu(panel, ())
    if panel.offered(AttackOffer):
        offers = strongest_attacks(seen, player)
        page = page_of(len(offers), start)
        items = [
            _attack_item(panel, o) for o in likely.by_odds(panel, offers[page.start : page.stop])
        ]
        placeholder = "Another attack, or one roll…"
        return paged(placeholder, items, page, len(offers), lambda at: panel.see("home", at))
    return None


def _placing_item(panel: PanelContext, offer: PlaceOffer, name: str) -> Item:
    everything = panel.do(Place(panel.player, (Placement(name, offer.armies, offer.neutral),)))
    asks = offer.divisible and offer.armies > 1
    chosen = panel.see("place", panel.number(name)) if asks else everything
    return Item(panel.with_armies(name), chosen, "for the neutral side" if offer.neutral else "")


def _attack_item(panel: PanelContext, offer: AttackOffer) -> Item:
    label = f"{panel.with_armies(offer.origin)} → {panel.with_armies(offer.target)}"
    pieces = panel.seen.rules.pieces(panel.seen, offer.origin)
    route = panel.see("attack", panel.number(offer.origin), panel.number(offer.target), pieces)
    return Item(label, route, odds_in_brief(likely.query_for(panel, offer)))


def _usual_amounts(most: int, choose: Callable[[int], routes.Route]) -> list[Button]:
    labels = {half_of(most): f"Half ({half_of(most)})", 1: "Min (1)", most: f"All ({most})"}
    return [Button(labels[n], choose(n), "primary") for n in sorted(labels, reverse=True)]


def place(panel: PanelContext, number: int, *within: int) -> Screen:
    name = panel.territory(number)
    offer = next(offer for offer in panel.offered(PlaceOffer) if name in offer.territories)

    def choose(armies: int) -> routes.Route:
        return panel.do(Place(panel.player, (Placement(name, armies, offer.neutral),)))

    menu = _amounts(
        panel, "Another number…", range(1, offer.armies + 1), choose, within, "place", number
    )
    rows: list[Row] = [_usual_amounts(offer.armies, choose), menu, [panel.back]]
    return Screen(rows, f"How many go on {panel.with_armies(name)}?")


def sets(panel: PanelContext, start: int = 0) -> Screen:
    items = [
        Item(
            ", ".join(card_name(panel.seen, card) for card in offer.cards),
            panel.do(Trade(panel.player, offer.cards)),
            panel.seen.words.army(offer.armies)
            + (" and a bonus" if offer.bonus_territories else ""),
        )
        for offer in panel.offered(TradeOffer)
    ]
    return Screen([_listing(panel, "Trade…", items, start, "sets"), [panel.back]], "Which set?")


def _piece_buttons(
    panel: PanelContext, screen: str, origin: int, target: int, going: int
) -> list[Button]:
    piece, present = (
        panel.seen.words.piece,
        panel.seen.rules.pieces(panel.seen, panel.territory(origin)),
    )
    return [
        Button(
            f"Take {piece(n)}" if n else f"Leave the {piece.one}",
            panel.see(screen, origin, target, n),
        )
        for n in range(present + 1)[:4]
        if n != going
    ]


def _pieces(panel: PanelContext, origin: str, going: int) -> tuple[int | None, str]:
    """For an action, and for a heading."""
    present = panel.seen.rules.pieces(panel.seen, origin)
    words = f" with {panel.seen.words.piece(going)}" if present else ""
    return None if going == present else going, words


def attack(panel: PanelContext, origin: int, target: int, going: int, *within: int) -> Screen:
    seen, start, end = panel.seen, panel.territory(origin), panel.territory(target)
    pieces, escort = _pieces(panel, start, going)

    def order(dice: int | None = None, blitz: bool = True, keep: int | None = None) -> Attack:
        return Attack(panel.player, start, end, dice, blitz, keep, pieces)

    counts = [n for n in (3, 2, 1) if seen.armies[end] and is_legal(seen, order(n))]
    rolls = [Button(f"Roll {DIE(n)}", panel.do(order(n, blitz=False)), "primary") for n in counts]
    fewer = [Button(f"Blitz with {DIE(n)}", panel.do(order(n))) for n in counts[1:]]
    floors = range(2, seen.armies[start] if counts else 0)
    while floors and not is_legal(seen, order(keep=floors[-1])):
        floors = floors[:-1]
    address = "attack", origin, target, going
    keep = _amounts(
        panel, "Blitz, but keep…", floors, lambda n: panel.do(order(keep=n)), within, *address
    )
    first = Button("Blitz" if counts else "Enter", panel.do(order()), "danger")
    odds = odds_in_brief(query_of_attack(seen, order()))
    return Screen(
        [[first, *rolls], keep, fewer, [panel.back, *_piece_buttons(panel, *address)]],
        f"{panel.with_armies(start)} → {panel.with_armies(end)}{escort}: {odds}.",
    )


def _occupy_menu(panel: PanelContext, within: Sequence[int]) -> Menu:
    (offer,) = panel.offered(OccupyOffer)
    span = range(offer.least, offer.most + 1)
    return _amounts(
        panel,
        "Another number…",
        span,
        lambda n: panel.do(Occupy(panel.player, n)),
        within,
        "occupy",
    )


def occupy(panel: PanelContext, *within: int) -> Screen:
    return Screen([_occupy_menu(panel, within), [panel.back]], "How many move in?")


def origins(panel: PanelContext, start: int = 0) -> Screen:
    items = [
        Item(panel.with_armies(offer.origin), panel.see("targets", panel.number(offer.origin)))
        for offer in idlest_stacks(panel.seen, panel.player)
    ]
    return Screen([_listing(panel, "From…", items, start, "origins"), [panel.back]], "Where from?")


def targets(panel: PanelContext, origin: int, start: int = 0) -> Screen:
    name = panel.territory(origin)
    pieces = panel.seen.rules.pieces(panel.seen, name)
    items = [
        Item(panel.with_armies(target), panel.see("move", origin, panel.number(target), pieces))
        for target in neediest_targets(panel.seen, name)
    ]
    menu = _listing(panel, "To…", items, start, "targets", origin)
    return Screen([menu, [panel.back]], f"From {panel.with_armies(name)}, where to?")


def move(panel: PanelContext, origin: int, target: int, going: int, *within: int) -> Screen:
    start, end = panel.territory(origin), panel.territory(target)
    offer = next(offer for offer in panel.offered(MoveOffer) if offer.origin == start)
    pieces, escort = _pieces(panel, start, going)

    def choose(armies: int) -> routes.Route:
        return panel.do(Fortify(panel.player, start, end, armies, pieces))

    address = "move", origin, target, going
    menu = _amounts(panel, "Another number…", range(1, offer.most + 1), choose, within, *address)
    ending = " This ends your turn." if offer.ends_turn else ""
    return Screen(
        [_usual_amounts(offer.most, choose), menu, [panel.back, *_piece_buttons(panel, *address)]],
        f"How many go from {panel.with_armies(start)} to {panel.with_armies(end)}{escort}?{ending}",
    )


def _groups(panel: PanelContext) -> list[str]:
    return list(dict.fromkeys(choice.group for choice in panel.offered(Choice)))


def _choice_menu(panel: PanelContext, index: int, start: int, screen: str, *address: int) -> Menu:
    group = _groups(panel)[index]
    own = sorted((c for c in panel.offered(Choice) if c.group == group), key=lambda c: -c.merit)
    items = [Item(choice.label, panel.do(choice.action), choice.warning) for choice in own]
    return _listing(panel, f"{group}…", items, start, screen, *address)


def choices(panel: PanelContext, index: int, start: int = 0) -> Screen:
    menu = _choice_menu(panel, index, start, "choices", index)
    return Screen([menu, [panel.back]], f"{_groups(panel)[index]}.")


SCREENS: dict[str, Callable[..., Screen]] = {
    screen.__name__: screen
    for screen in (home, place, sets, attack, occupy, origins, targets, move, choices)
}


def screen_at(panel: PanelContext, name: str, arguments: Sequence[int]) -> Screen:
    screen = SCREENS[routes.known(name, SCREENS)]
    try:
        signature(screen).bind(panel, *arguments)
    except TypeError:
        raise routes.OutOfDate from None
    return screen(panel, *arguments)
