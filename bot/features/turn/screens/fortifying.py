"""The panel's part in moving armies between friendly territories."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from bot.engine import Fortify, MoveOffer
from bot.engine.turn.placing import hostile_neighbours
from bot.features.turn.screens import amounts
from bot.features.turn.screens.context import PanelContext
from bot.orders.ranking import borders_first, is_allys, neediest_targets, rank_stacks
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row, Screen, listing
from bot.ui.routes import Route
from languages import capitalised, local_name, tr
from renderer import Arrow

_FEW = 3


def _stacks(panel: PanelContext) -> list[MoveOffer]:
    return rank_stacks(panel.seen, panel.offered(MoveOffer))


def _targets(panel: PanelContext, origin: str) -> list[str]:
    """Where to move, by turns: where they could attack best, and where they are most needed."""
    neediest = neediest_targets(panel.seen, origin)
    strongest = borders_first(panel.seen, panel.player, neediest)
    return list(dict.fromkeys(chain(*zip(strongest, neediest, strict=True))))


def _see_move(panel: PanelContext, origin: str, target: str | None = None) -> Route:
    """The way to a move's screen. With no target, the likeliest is filled in."""
    target = target or _targets(panel, origin)[0]
    return panel.see(
        "move", panel.number(origin), panel.number(target), amounts.pieces_in(panel, origin)
    )


def _move_all(panel: PanelContext, offer: MoveOffer, target: str) -> Route:
    return panel.do(Fortify(panel.player, offer.origin, target, offer.most))


def _likely_moves(panel: PanelContext) -> Iterator[tuple[MoveOffer, str]]:
    """The likely moves: never to an ally, and to a second place only if it faces an enemy."""
    for offer in _stacks(panel)[:2]:
        best, *others = _targets(panel, offer.origin)[:2]
        for target in (best, *(name for name in others if hostile_neighbours(panel.seen, name))):
            if not is_allys(panel.seen, panel.player, target):
                yield offer, target


def move_buttons(panel: PanelContext) -> list[Button]:
    buttons = []
    for offer, target in islice(_likely_moves(panel), 2):
        label = tr(
            "Move {most}: {origin} → {target}",
            most=offer.most,
            origin=local_name(offer.origin),
            target=local_name(target),
        )
        label = tr("{label}, and end", label=label) if offer.ends_turn else label
        buttons.append(Button(label, _move_all(panel, offer, target), about=(offer.origin, target)))
    return buttons


def fortify_buttons(panel: PanelContext) -> list[Button]:
    stacks = panel.offered(MoveOffer)
    if not stacks:
        return []
    route = panel.see("origins") if len(stacks) > 1 else _see_move(panel, stacks[0].origin)
    return [Button(f"{capitalised(panel.seen.words.fortify)}…", route)]


def origins(panel: PanelContext, start: int = 0) -> Screen:
    offers = _stacks(panel)
    stacks = [
        (tr("From {territory}", territory=panel.with_armies(o.origin)), _see_move(panel, o.origin))
        for o in offers
    ]
    first = [
        Button(*stack, "primary", (offer.origin,))
        for stack, offer in zip(stacks[:_FEW], offers, strict=False)
    ]
    others = [Item(*stack) for stack in stacks[_FEW:]]
    menu = listing(tr("From somewhere else…"), others, start, partial(panel.see, "origins"))
    idlest = offers[0]
    ending = tr("This ends your turn") if idlest.ends_turn else ""
    at_once = [
        Item(panel.with_armies(target), _move_all(panel, idlest, target), ending)
        for target in _targets(panel, idlest.origin)[:MENU_LIMIT]
    ]
    all_to = Menu(
        tr("All {most} from {origin} to…", most=idlest.most, origin=local_name(idlest.origin)),
        at_once,
    )
    return Screen([first, menu, all_to, [panel.back]], tr("Where from?"))


def _target_menu(panel: PanelContext, placeholder: str, origin: int, start: int = 0) -> Menu:
    name = panel.territory(origin)
    items = [
        Item(panel.with_armies(target), _see_move(panel, name, target))
        for target in _targets(panel, name)
    ]
    return listing(placeholder, items, start, partial(panel.see, "targets", origin))


def targets(panel: PanelContext, origin: int, start: int = 0) -> Screen:
    name, menu = panel.territory(origin), _target_menu(panel, tr("To…"), origin, start)
    return Screen(
        [menu, [panel.back]],
        tr("From {territory}, where to?", territory=panel.with_armies(name)),
        (name,),
    )


def move(panel: PanelContext, origin: int, target: int, going: int, *within: int) -> Screen:
    start, end = panel.territory(origin), panel.territory(target)
    offer = next(offer for offer in panel.offered(MoveOffer) if offer.origin == start)
    pieces, escorted = amounts.escort(panel, start, going)
    address = "move", origin, target, going

    def choose(armies: int) -> Route:
        return panel.do(Fortify(panel.player, start, end, armies, pieces))

    heading = tr(
        "How many go from {origin} to **{target}**{escort}?",
        origin=panel.with_armies(start),
        target=panel.with_armies(end),
        escort=escorted,
    )
    heading = tr("{heading} This ends your turn.", heading=heading) if offer.ends_turn else heading
    narrow = partial(panel.see, *address)
    arrow = Arrow(start, end, panel.player, "move")
    screen = partial(Screen, heading=heading, focus=(end, start), proposed=arrow)
    if within:
        return screen(amounts.narrowed(panel, within, choose, narrow))
    rows: list[Row] = [amounts.usual_amounts(1, offer.most, choose)]
    if offer.most > len(amounts.usual_amounts(1, offer.most, choose)):
        rows += amounts.amount_rows(tr("Another number…"), range(1, offer.most + 1), choose, narrow)
    others = [name for name in _targets(panel, start) if name != end]
    elsewhere: list[Row] = [
        [
            Button(
                tr("To {territory}", territory=panel.with_armies(n)),
                _see_move(panel, start, n),
                about=(n,),
            )
            for n in others[:_FEW]
        ]
    ]
    # The numbers of a very big stack take the row of these buttons.
    if len(others) > _FEW or len(rows) > 2:
        elsewhere.append(_target_menu(panel, tr("To somewhere else…"), origin))
    rows += elsewhere[len(rows) > 2 :]
    return screen([*rows, [panel.back, *amounts.piece_buttons(panel, *address)]])
