"""The panel's part in attacking and moving in."""

from functools import partial

from bot.engine import Attack, AttackOffer, Campaign, Choice, Occupy, OccupyOffer
from bot.engine.core.play import is_legal
from bot.engine.core.words import DIE
from bot.features.turn.screens.amounts import (
    amount_rows,
    escort,
    narrowed,
    piece_buttons,
    pieces_in,
    usual_amounts,
)
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.likely_attacks import (
    MovingIn,
    by_numbers,
    by_odds,
    chance_down,
    chance_of,
    goes_on,
    only_way_on,
    paths_from_stacks,
    query_for,
    usual_move_in,
)
from bot.games.common_story import format_path
from bot.orders.odds_query import query_of_attack
from bot.ui.controls import MENU_LIMIT, ROW_LIMIT, Button, Item, Menu, Row, Screen, page_of, paged
from bot.ui.odds import odds_in_brief, percent_to_win
from bot.ui.routes import Route
from languages import COLON, tr
from renderer import Arrow

_FEW = 3
# The rest of the menu is for single battles.
_MOST_PATHS = 16


def _blitz(
    panel: PanelContext, offer: AttackOffer, move: MovingIn | None, pieces: int | None = None
) -> Route:
    ends = offer.origin, offer.target
    if move is None:
        return panel.do(Attack(panel.player, *ends, blitz=True, pieces=pieces))
    return panel.do(Campaign(panel.player, ends, move, blitz=True, pieces=pieces))


def _attack_label(panel: PanelContext, offer: AttackOffer) -> str:
    path = format_path((offer.origin, offer.target))
    if not panel.seen.armies[offer.target]:
        return tr("Enter {path}", path=path)
    return _priced(tr("Blitz {path}", path=path), chance_of(panel, offer))


def _priced(label: str, chance: float | None) -> str:
    return label if chance is None else f"{label} {percent_to_win(chance)}"


def _attack_button(panel: PanelContext, offer: AttackOffer, moving_in: bool) -> Button:
    label, ends = _attack_label(panel, offer), (offer.origin, offer.target)
    if not panel.seen.armies[offer.target]:
        return Button(label, _blitz(panel, offer, None), about=ends)
    move = usual_move_in(panel, offer) if moving_in else None
    label = tr("{label}, min in", label=label) if move == "min" else label
    return Button(label, _blitz(panel, offer, move), "danger", ends)


def _run_buttons(panel: PanelContext, offer: AttackOffer) -> list[Button]:
    path = only_way_on(panel, offer)
    if len(path) == 2:
        return []
    route = panel.do(Campaign(panel.player, path, blitz=True))
    label = _priced(tr("Blitz {path}", path=format_path(path)), chance_down(panel, path))
    return [Button(label, route, "danger", path)]


def _under_way_buttons(panel: PanelContext) -> list[Button]:
    buttons = []
    for choice in [choice for choice in panel.offered(Choice) if choice.under_way][:_FEW]:
        label, action = choice.label, choice.action
        if isinstance(action, Attack) and action.blitz:
            label = _priced(label, chance_of(panel, AttackOffer(action.origin, action.target)))
        buttons.append(Button(label, panel.do(action), "danger", panel.named_by(action)))
    return buttons


def attack_buttons(panel: PanelContext) -> list[Button]:
    """The likeliest blitzes, each of which moves in too. Those from the front come first."""
    if buttons := _under_way_buttons(panel):
        return buttons
    offers = by_odds(panel, by_numbers(panel)[:MENU_LIMIT])
    onward = [offer for offer in offers if goes_on(panel, offer)]
    others = [offer for offer in offers if offer not in onward]
    for group in (onward[:2], others[:1], onward[2:], others[1:_FEW], others[_FEW:ROW_LIMIT]):
        buttons += [_attack_button(panel, offer, moving_in=True) for offer in group]
        buttons += [button for offer in group for button in _run_buttons(panel, offer)]
    return buttons[:ROW_LIMIT]


def plain_attack_buttons(panel: PanelContext) -> list[Button]:
    """The few best, each leaving the move in to be chosen."""
    offers = by_odds(panel, by_numbers(panel)[: 2 * _FEW])[:_FEW]
    return _under_way_buttons(panel) or [_attack_button(panel, o, moving_in=False) for o in offers]


def _ends(panel: PanelContext, offer: AttackOffer) -> str:
    return f"{panel.with_armies(offer.origin)} → {panel.with_armies(offer.target)}"


def blitz_menu(panel: PanelContext) -> Menu:
    """Paths from each strong stack, then single battles. Each is played as soon as it is chosen."""
    seen, items = panel.seen, []
    offers = by_odds(panel, by_numbers(panel)[:MENU_LIMIT])
    for path in paths_from_stacks(panel, offers, _MOST_PATHS):
        route = panel.do(Campaign(panel.player, path, blitz=True))
        defenders = ", ".join(str(seen.armies[name]) for name in path[1:])
        sides = tr(
            "From {territory}, against {defenders}",
            territory=panel.with_armies(path[0]),
            defenders=defenders,
        )
        label = _priced(
            format_path(path) if path[0] != panel.front else f"→ {format_path(path[1:])}",
            chance_down(panel, path),
        )
        items.append(Item(label, route, sides))
    items += [
        Item(
            tr("Blitz {path}", path=_ends(panel, o)),
            _blitz(panel, o, "all"),
            odds_in_brief(query_for(panel, o)),
        )
        for o in offers
        if seen.armies[o.target]
    ]
    return Menu(tr("Blitz further or elsewhere, all in…"), items[:MENU_LIMIT])


def attack_menu(panel: PanelContext, start: int) -> Menu:
    offers = by_numbers(panel)
    page, items = page_of(len(offers), start), []
    for offer in by_odds(panel, offers[page.start : page.stop]):
        numbers = panel.number(offer.origin), panel.number(offer.target)
        route = panel.see("attack", *numbers, pieces_in(panel, offer.origin))
        items.append(Item(_ends(panel, offer), route, odds_in_brief(query_for(panel, offer))))
    turn = partial(panel.see, "more")
    placeholder = tr("One roll, or choose how many…") if panel.is_live else tr("Choose how many…")
    return paged(placeholder, items, page, len(offers), turn)


def attack(panel: PanelContext, origin: int, target: int, going: int, *within: int) -> Screen:
    seen, start, end = panel.seen, panel.territory(origin), panel.territory(target)
    pieces, escorted = escort(panel, start, going)
    address = "attack", origin, target, going

    def order(dice: int | None = None, blitz: bool = True, keep: int | None = None) -> Attack:
        return Attack(panel.player, start, end, dice, blitz, keep, pieces)

    def keeping(armies: int) -> Route:
        return panel.do(order(keep=armies))

    odds, narrow = odds_in_brief(query_of_attack(seen, order())), partial(panel.see, *address)
    heading = f"{panel.with_armies(start)} → {panel.with_armies(end)}{escorted}{COLON} {odds}."
    screen = partial(Screen, focus=(start, end), proposed=Arrow(start, end, panel.player, "attack"))
    if within:
        rows = narrowed(panel, within, keeping, narrow)
        return screen(rows, tr("{heading} Blitz, but keep how many?", heading=heading))
    counts = [n for n in (3, 2, 1) if seen.armies[end] and is_legal(seen, order(n))]
    moves: dict[MovingIn | None, tuple[str, str]] = {
        None: (tr("Enter, then choose"), tr("Blitz, then choose")),
        "all": (tr("Enter, all in"), tr("Blitz, all in")),
        "min": (tr("Enter, min in"), tr("Blitz, min in")),
    }
    blitzes = [
        Button(labels[bool(counts)], _blitz(panel, AttackOffer(start, end), move, pieces), "danger")
        for move, labels in moves.items()
        if move or panel.is_live
    ]
    singly = counts if panel.is_live else []
    rolls = [
        Button(tr("Roll {dice}", dice=DIE(n)), panel.do(order(n, blitz=False)), "primary")
        for n in singly
    ]
    rolls += [Button(tr("Blitz with {dice}", dice=DIE(n)), panel.do(order(n))) for n in counts[1:]]
    floors = range(2, seen.armies[start] if counts else 0)
    while floors and not is_legal(seen, order(keep=floors[-1])):
        floors = floors[:-1]
    keep = amount_rows(tr("Blitz, but keep…"), floors, keeping, narrow, prefix=tr("Keep") + " ")
    return screen([blitzes, rolls, *keep, [panel.back, *piece_buttons(panel, *address)]], heading)


def _move_in(panel: PanelContext, armies: int) -> Route:
    return panel.do(Occupy(panel.player, armies))


def occupy_buttons(panel: PanelContext) -> list[Button]:
    return [
        button
        for offer in panel.offered(OccupyOffer)
        for button in usual_amounts(offer.least, offer.most, partial(_move_in, panel))
    ]


def occupy_rows(panel: PanelContext) -> list[Row]:
    (offer,) = panel.offered(OccupyOffer)
    span, narrow = range(offer.least, offer.most + 1), partial(panel.see, "occupy")
    return amount_rows(tr("Another number…"), span, partial(_move_in, panel), narrow)


def occupy_ends(panel: PanelContext) -> tuple[str, ...]:
    return tuple(name for o in panel.offered(OccupyOffer) for name in (o.target, o.origin))


def occupy(panel: PanelContext, *within: int) -> Screen:
    if within:
        rows = narrowed(panel, within, partial(_move_in, panel), partial(panel.see, "occupy"))
    else:
        rows = [*occupy_rows(panel), [panel.back]]
    return Screen(rows, tr("How many move in?"), occupy_ends(panel))
