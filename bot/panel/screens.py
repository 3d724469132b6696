"""The private panel. Its home screen has the likely moves, and leads to every other legal one."""

from collections.abc import Callable, Sequence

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
from bot.engine.campaign import half_of
from bot.engine.cards import card_name
from bot.engine.play import is_legal
from bot.engine.words import DIE
from bot.orders.likely import (
    borders_first,
    claims_first,
    idlest_stacks,
    neediest_targets,
    strongest_attacks,
)
from bot.orders.odds_query import query_of_attack
from bot.panel import likely_moves as likely
from bot.panel.controls import Button, Item, Menu, Row, numbers, page_of, paged, tap
from bot.panel.desk import Desk
from bot.telling.odds import odds_in_brief


class Screen(Struct, frozen=True):
    rows: Sequence[Row]
    # What is being chosen. The home screen has none: the turn's own prompt stands there.
    heading: str = ""


def _listing(
    desk: Desk, placeholder: str, items: list[Item], start: int, *address: str | int
) -> Menu:
    page = page_of(len(items), start)
    shown = items[page.start : page.stop]
    return paged(
        placeholder, shown, page, len(items), lambda at: desk.ticketed("see", *address, at)
    )


def _amounts(
    desk: Desk,
    placeholder: str,
    span: range,
    choose: Callable[[int], str],
    within: Sequence[int],
    *address: str | int,
) -> Menu:
    shown = range(*within) if within else span
    return numbers(
        placeholder,
        shown,
        choose,
        lambda part: desk.ticketed("see", *address, part.start, part.stop),
    )


def home(desk: Desk, start: int = 0) -> Screen:
    """`start` turns the pages of its one long menu."""
    first = [*likely.trade_buttons(desk), *likely.placing_buttons(desk)]
    first += [*likely.attack_buttons(desk), *likely.occupy_buttons(desk)]
    second = [*likely.choice_buttons(desk), *likely.move_buttons(desk)]
    if desk.offered(MoveOffer):
        second.append(Button(f"{desk.seen.words.fortify.capitalize()}…", desk.see("origins")))
    if len(desk.offered(TradeOffer)) > 1:
        second.append(Button("Another set…", desk.see("sets")))
    groups = [
        Item(f"{group}…", desk.see("choices", index)) for index, group in enumerate(_groups(desk))
    ]
    main_menu = _main_menu(desk, start)
    if groups and not main_menu:
        main_menu = _choice_menu(desk, 0, start, "home")
        del groups[0]
    last = likely.end_buttons(desk)
    if desk.can_undo:
        last.append(Button("Undo", desk.ticketed("undo")))
    if desk.offers:
        last.append(Button("Type an order", desk.ticketed("type")))
    else:
        last.append(Button("Refresh", tap("turn", desk.table.id)))
    return Screen([first, main_menu or [], second, Menu("Other moves…", groups[:25]), last])


def _main_menu(desk: Desk, start: int) -> Menu | None:
    seen, player = desk.seen, desk.player
    for claim in desk.offered(ClaimOffer):
        names = claims_first(seen, player, claim.territories)
        items = [Item(n, desk.do(Claim(player, n)), seen.board.region_of.get(n, "")) for n in names]
        return _listing(desk, "Claim another…", items, start, "home")
    if placings := desk.offered(PlaceOffer):
        items = [
            _placing_item(desk, o, name)
            for o in placings
            for name in borders_first(seen, o.territories)
        ]
        return _listing(desk, "Place some, or somewhere else…", items, start, "home")
    if desk.offered(OccupyOffer):
        return _occupy_menu(desk, ())
    if desk.offered(AttackOffer):
        offers = strongest_attacks(seen, player)
        page = page_of(len(offers), start)
        items = [
            _attack_item(desk, o) for o in likely.by_odds(desk, offers[page.start : page.stop])
        ]
        return paged(
            "Another attack, or one roll…",
            items,
            page,
            len(offers),
            lambda at: desk.see("home", at),
        )
    return None


def _placing_item(desk: Desk, offer: PlaceOffer, name: str) -> Item:
    everything = desk.do(Place(desk.player, (Placement(name, offer.armies, offer.neutral),)))
    asks = offer.divisible and offer.armies > 1
    chosen = desk.see("place", desk.number(name)) if asks else everything
    return Item(desk.with_armies(name), chosen, "for the neutral side" if offer.neutral else "")


def _attack_item(desk: Desk, offer: AttackOffer) -> Item:
    label = f"{desk.with_armies(offer.origin)} → {desk.with_armies(offer.target)}"
    pieces = desk.seen.rules.pieces(desk.seen, offer.origin)
    address = desk.see("attack", desk.number(offer.origin), desk.number(offer.target), pieces)
    return Item(label, address, odds_in_brief(likely.query_for(desk, offer)))


def _usual_amounts(most: int, choose: Callable[[int], str]) -> list[Button]:
    labels = {half_of(most): f"Half ({half_of(most)})", 1: "Min (1)", most: f"All ({most})"}
    return [Button(labels[n], choose(n), "primary") for n in sorted(labels, reverse=True)]


def place(desk: Desk, number: int, *within: int) -> Screen:
    name = desk.territory(number)
    offer = next(offer for offer in desk.offered(PlaceOffer) if name in offer.territories)

    def choose(armies: int) -> str:
        return desk.do(Place(desk.player, (Placement(name, armies, offer.neutral),)))

    menu = _amounts(
        desk, "Another number…", range(1, offer.armies + 1), choose, within, "place", number
    )
    rows: list[Row] = [_usual_amounts(offer.armies, choose), menu, [desk.back]]
    return Screen(rows, f"How many go on {desk.with_armies(name)}?")


def sets(desk: Desk, start: int = 0) -> Screen:
    items = [
        Item(
            ", ".join(card_name(desk.seen, card) for card in offer.cards),
            desk.do(Trade(desk.player, offer.cards)),
            desk.seen.words.army(offer.armies)
            + (" and a bonus" if offer.bonus_territories else ""),
        )
        for offer in desk.offered(TradeOffer)
    ]
    return Screen([_listing(desk, "Trade…", items, start, "sets"), [desk.back]], "Which set?")


def _piece_buttons(desk: Desk, screen: str, origin: int, target: int, going: int) -> list[Button]:
    piece, present = (
        desk.seen.words.piece,
        desk.seen.rules.pieces(desk.seen, desk.territory(origin)),
    )
    return [
        Button(
            f"Take {piece(n)}" if n else f"Leave the {piece.one}",
            desk.see(screen, origin, target, n),
        )
        for n in range(present + 1)[:4]
        if n != going
    ]


def _pieces(desk: Desk, origin: str, going: int) -> tuple[int | None, str]:
    """For an action, and for a heading."""
    present = desk.seen.rules.pieces(desk.seen, origin)
    words = f" with {desk.seen.words.piece(going)}" if present else ""
    return None if going == present else going, words


def attack(desk: Desk, origin: int, target: int, going: int, *within: int) -> Screen:
    seen, start, end = desk.seen, desk.territory(origin), desk.territory(target)
    pieces, escort = _pieces(desk, start, going)

    def order(dice: int | None = None, blitz: bool = True, keep: int | None = None) -> Attack:
        return Attack(desk.player, start, end, dice, blitz, keep, pieces)

    counts = [n for n in (3, 2, 1) if seen.armies[end] and is_legal(seen, order(n))]
    rolls = [Button(f"Roll {DIE(n)}", desk.do(order(n, blitz=False)), "primary") for n in counts]
    fewer = [Button(f"Blitz with {DIE(n)}", desk.do(order(n))) for n in counts[1:]]
    floors = range(2, seen.armies[start] if counts else 0)
    while floors and not is_legal(seen, order(keep=floors[-1])):
        floors = floors[:-1]
    address = "attack", origin, target, going
    keep = _amounts(
        desk, "Blitz, but keep…", floors, lambda n: desk.do(order(keep=n)), within, *address
    )
    first = Button("Blitz" if counts else "Enter", desk.do(order()), "danger")
    odds = odds_in_brief(query_of_attack(seen, order()))
    return Screen(
        [[first, *rolls], keep, fewer, [desk.back, *_piece_buttons(desk, *address)]],
        f"{desk.with_armies(start)} → {desk.with_armies(end)}{escort}: {odds}.",
    )


def _occupy_menu(desk: Desk, within: Sequence[int]) -> Menu:
    (offer,) = desk.offered(OccupyOffer)
    span = range(offer.least, offer.most + 1)
    return _amounts(
        desk, "Another number…", span, lambda n: desk.do(Occupy(desk.player, n)), within, "occupy"
    )


def occupy(desk: Desk, *within: int) -> Screen:
    return Screen([_occupy_menu(desk, within), [desk.back]], "How many move in?")


def origins(desk: Desk, start: int = 0) -> Screen:
    items = [
        Item(desk.with_armies(offer.origin), desk.see("targets", desk.number(offer.origin)))
        for offer in idlest_stacks(desk.seen, desk.player)
    ]
    return Screen([_listing(desk, "From…", items, start, "origins"), [desk.back]], "Where from?")


def targets(desk: Desk, origin: int, start: int = 0) -> Screen:
    name = desk.territory(origin)
    pieces = desk.seen.rules.pieces(desk.seen, name)
    items = [
        Item(desk.with_armies(target), desk.see("move", origin, desk.number(target), pieces))
        for target in neediest_targets(desk.seen, name)
    ]
    menu = _listing(desk, "To…", items, start, "targets", origin)
    return Screen([menu, [desk.back]], f"From {desk.with_armies(name)}, where to?")


def move(desk: Desk, origin: int, target: int, going: int, *within: int) -> Screen:
    start, end = desk.territory(origin), desk.territory(target)
    offer = next(offer for offer in desk.offered(MoveOffer) if offer.origin == start)
    pieces, escort = _pieces(desk, start, going)

    def choose(armies: int) -> str:
        return desk.do(Fortify(desk.player, start, end, armies, pieces))

    address = "move", origin, target, going
    menu = _amounts(desk, "Another number…", range(1, offer.most + 1), choose, within, *address)
    ending = " This ends your turn." if offer.ends_turn else ""
    return Screen(
        [_usual_amounts(offer.most, choose), menu, [desk.back, *_piece_buttons(desk, *address)]],
        f"How many go from {desk.with_armies(start)} to {desk.with_armies(end)}{escort}?{ending}",
    )


def _groups(desk: Desk) -> list[str]:
    return list(dict.fromkeys(choice.group for choice in desk.offered(Choice)))


def _choice_menu(desk: Desk, index: int, start: int, *address: str | int) -> Menu:
    group = _groups(desk)[index]
    own = sorted((c for c in desk.offered(Choice) if c.group == group), key=lambda c: -c.merit)
    items = [Item(choice.label, desk.do(choice.action), choice.warning) for choice in own]
    return _listing(desk, f"{group}…", items, start, *address)


def choices(desk: Desk, index: int, start: int = 0) -> Screen:
    menu = _choice_menu(desk, index, start, "choices", index)
    return Screen([menu, [desk.back]], f"{_groups(desk)[index]}.")


SCREENS: dict[str, Callable[..., Screen]] = {
    screen.__name__: screen
    for screen in (home, place, sets, attack, occupy, origins, targets, move, choices)
}
