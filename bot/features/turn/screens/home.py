"""The private panel. Its home screen has the likely moves, and leads to every other legal one."""

from collections.abc import Callable, Sequence
from inspect import signature

from bot.engine import AttackOffer, Choice, ClaimOffer, OccupyOffer, PlaceOffer, TradeOffer
from bot.features.turn.screens import attacking, choosing, fortifying, placing
from bot.features.turn.screens.context import PanelContext
from bot.ui.controls import ROW_LIMIT, Button, Row, Screen, in_rows
from bot.ui.routes import OutOfDate, known


def home(panel: PanelContext, start: int = 0) -> Screen:
    """The home screen. `start` turns the pages of its long menus."""
    first = [*panel.shortcuts(), *placing.trade_buttons(panel), *placing.placing_buttons(panel)]
    first += [*placing.splitting_buttons(panel), *placing.spread_buttons(panel)]
    first += [*attacking.attack_buttons(panel), *attacking.occupy_buttons(panel)]
    menus, groups_shown = _menus(panel, start), 0
    if not menus and choosing.groups_of(panel):
        menus, groups_shown = [choosing.group_menu(panel, 0, start)], 1
    # Of five rows, the last two are spoken for. The least likely of these give way.
    above = [*in_rows(first)[: 3 - len(menus)], *menus]
    rows = [*above, _other_moves(panel, groups_shown), panel.closing_row()]
    # The picture stays where the player is for as long as a button goes on from there.
    front = [panel.front] if panel.front and any(panel.front in b.about for b in first) else []
    return Screen(rows, focus=attacking.occupy_ends(panel) or tuple(front))


def _menus(panel: PanelContext, start: int) -> list[Row]:
    if panel.offered(ClaimOffer):
        return [placing.claiming_menu(panel, start)]
    if panel.offered(PlaceOffer):
        return [placing.placing_menu(panel, start)]
    if panel.offered(OccupyOffer):
        return attacking.occupy_rows(panel)
    if panel.offered(AttackOffer):
        return [attacking.blitz_menu(panel), attacking.attack_menu(panel, start)]
    return []


def _other_moves(panel: PanelContext, groups_shown: int) -> list[Button]:
    """The ways to other screens always fit. Likely moves have the places that they leave."""
    onward = [*fortifying.fortify_buttons(panel), *choosing.group_buttons(panel, groups_shown)]
    if len(panel.offered(TradeOffer)) > 1:
        onward.append(Button("Another set…", panel.see("sets")))
    onward += panel.questions()
    likely = [*choosing.choice_buttons(panel), *fortifying.move_buttons(panel)]
    room = 0 if any(c.under_way for c in panel.offered(Choice)) else ROW_LIMIT - len(onward)
    return [*likely[:room], *onward]


SCREENS: dict[str, Callable[..., Screen]] = {
    screen.__name__: screen
    for screen in (
        home,
        *(placing.place, placing.sets),
        *(attacking.attack, attacking.occupy),
        *(fortifying.origins, fortifying.targets, fortifying.move),
        *(choosing.groups, choosing.choices, choosing.subject),
    )
}


def screen_at(panel: PanelContext, name: str, arguments: Sequence[int]) -> Screen:
    screen = SCREENS[known(name, SCREENS)]
    try:
        signature(screen).bind(panel, *arguments)
    except TypeError:
        raise OutOfDate from None
    return screen(panel, *arguments)
