"""The private panel. Its home screen has the likeliest moves, and **More…** has all the rest."""

from collections.abc import Callable, Sequence
from inspect import signature
from itertools import chain
from math import inf

from bot.engine import AttackOffer, Choice, ClaimOffer, OccupyOffer, PlaceOffer, TradeOffer
from bot.features.turn.screens import attacking, choosing, fortifying, placing
from bot.features.turn.screens.context import PanelContext, news_button
from bot.ui.controls import MOST_ROWS, ROW_LIMIT, Button, Row, Screen, in_lines, in_rows
from bot.ui.routes import OutOfDate, known
from languages import tr

MOST_BUTTONS = 8
# With more, the buttons would push the news or the picture off a phone's screen.
_MOST_LINES = 4


def home(panel: PanelContext, start: int = 0) -> Screen:
    """The home screen. `start` turns the pages of its menu."""
    above, below, _ = _buttons(panel, _ranked(panel), panel.extra)
    # The picture stays where the player is for as long as a button goes on from there.
    front = [panel.front] if panel.front and any(panel.front in b.about for b in above) else []
    focus = attacking.occupy_ends(panel) or tuple(front)
    if not focus and not _has_own_menu(panel):
        focus = choosing.places_of(panel, panel.offered(Choice))
    rows = [*in_lines(above), *_menu(panel, start), *in_lines(below)]
    return Screen(rows[-MOST_ROWS:], focus=focus, has_picture_buttons=not panel.rare_buttons())


def more(panel: PanelContext, start: int = 0) -> Screen:
    """The moves that the home screen has no room for, under the whole map."""
    # It cannot know if the home screen had the news's button, so it has what either left out.
    ranks = _ranked(panel)
    left_out = (_buttons(panel, ranks, extra)[2] for extra in ([news_button(panel.table, 0)], ()))
    others = list(dict.fromkeys(chain(*left_out)))
    menus = [attacking.attack_menu(panel, start)] if panel.offered(AttackOffer) else []
    rows = [
        *in_rows([*panel.rare_buttons(), panel.back]),
        *in_rows(others[: 2 * ROW_LIMIT]),
        *menus,
    ]
    return Screen(rows, picture="whole")


def _buttons(
    panel: PanelContext, ranks: dict[Button, float], extra: Sequence[Button]
) -> tuple[list[Button], list[Button], list[Button]]:
    """The home screen's buttons above its menu and below it, and the moves that find no room."""
    # What answers the last lines of the text comes first, where a long text cannot push it away.
    answers, closing = panel.questions(), [*extra, *panel.closing_row()]
    if panel.rare_buttons():
        closing.append(Button(tr("More…"), panel.see("more")))
    chosen = set[Button]()
    ways = [button for button in ranks if not button.about and button.label.endswith("…")]
    # With no way to end the turn yet, the last buttons need no line of their own.
    is_placing = panel.is_live and panel.offered(PlaceOffer)
    most_lines = _MOST_LINES - panel.has_long_text()

    def arranged(shown: set[Button]) -> tuple[list[Button], list[Button]]:
        buttons = [*answers, *(button for button in ranks if button in shown)]
        if is_placing:
            return [*buttons, *closing], []
        last_line = [*(button for button in ways if button in shown), *closing]
        if len(in_lines(last_line)) > 1:
            return buttons, closing
        return [button for button in buttons if button not in ways], last_line

    for button in sorted(ranks, key=ranks.__getitem__):
        above, below = arranged(chosen | {button})
        lines = len(in_lines(above) + in_lines(below))
        if len(above + below) <= MOST_BUTTONS and (lines <= most_lines or not chosen):
            chosen.add(button)
    # The ways to other screens come first, so that every move stays within reach.
    others = sorted((b for b in ranks if b not in chosen), key=lambda button: button not in ways)
    return *arranged(chosen), others


def _ranked(panel: PanelContext) -> dict[Button, float]:
    """Every move's button, in the order in which they stand. The lowest rank gets room first."""
    is_under_way = any(choice.under_way for choice in panel.offered(Choice))
    sets = [Button(tr("Another set…"), panel.see("sets"))] if panel.offered(TradeOffer)[1:] else []
    kinds: list[tuple[list[Button], tuple[float, ...]]] = [
        (panel.shortcuts(), (0, 2, 2)),
        (placing.trade_buttons(panel), (0,)),
        (placing.placing_buttons(panel), (0, 1, 3, 5)),
        (placing.splitting_buttons(panel), (2, 4, 2)),
        (placing.spread_buttons(panel), (3,)),
        (attacking.attack_buttons(panel), (0, 1, 3, 5, 7)),
        (attacking.occupy_buttons(panel), (0, 0, 0)),
        ([] if is_under_way else choosing.choice_buttons(panel), (1, 6)),
        ([] if is_under_way else fortifying.move_buttons(panel), (4, 8)),
        (fortifying.fortify_buttons(panel), (0 if panel.is_live else 2,)),
        (choosing.group_buttons(panel, first=0 if _has_own_menu(panel) else 1), (0.5, 2)),
        (sets, (9,)),
    ]
    return {
        button: ranks[at] if at < len(ranks) else inf
        for buttons, ranks in kinds
        for at, button in enumerate(buttons)
    }


def _has_own_menu(panel: PanelContext) -> bool:
    kinds = ClaimOffer | PlaceOffer | OccupyOffer | AttackOffer
    return any(isinstance(offer, kinds) for offer in panel.offers)


def _menu(panel: PanelContext, start: int) -> list[Row]:
    if panel.offered(ClaimOffer):
        return [placing.claiming_menu(panel, start)]
    if panel.offered(PlaceOffer):
        return [placing.placing_menu(panel, start)]
    if panel.offered(OccupyOffer):
        return attacking.occupy_rows(panel)
    if panel.offered(AttackOffer):
        return [attacking.blitz_menu(panel)]
    return [choosing.group_menu(panel, 0, start)] if choosing.groups_of(panel) else []


SCREENS: dict[str, Callable[..., Screen]] = {
    screen.__name__: screen
    for screen in (
        *(home, more),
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
