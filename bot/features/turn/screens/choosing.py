"""The panel's part in the moves that a game offers as a `Choice`."""

from collections.abc import Iterable
from functools import partial

from bot.engine import Choice
from bot.features.turn.screens.context import PanelContext
from bot.orders.ranking import by_subject
from bot.ui.controls import Button, Item, Menu, Screen, listing
from languages import COLON, local_name, tr

# With more groups than this, one button leads to a menu of them.
_MOST_GROUP_BUTTONS = 2
_MOST_SHOWN = 4


def groups_of(panel: PanelContext) -> list[str]:
    return list(dict.fromkeys(c.group for c in panel.offered(Choice) if not c.under_way))


def _subjects(panel: PanelContext, index: int) -> dict[str, list[Choice]]:
    group = groups_of(panel)[index]
    return by_subject(c for c in panel.offered(Choice) if c.group == group and not c.under_way)


def places_of(panel: PanelContext, choices: Iterable[Choice]) -> tuple[str, ...]:
    """The territories that the best few name."""
    best = sorted(choices, key=lambda choice: -choice.merit)[:_MOST_SHOWN]
    return tuple(dict.fromkeys(name for c in best for name in panel.named_by(c.action)))


def _item(panel: PanelContext, choice: Choice, description: str) -> Item:
    """If its label ends in a territory, with the armies there."""
    label = choice.label
    for name in panel.named_by(choice.action):
        if label.endswith(local_name(name)) and panel.seen.armies[name]:
            label = label.removesuffix(local_name(name)) + panel.with_armies(name)
    return Item(label, panel.do(choice.action), description)


def choice_buttons(panel: PanelContext) -> list[Button]:
    """The two best, and never two of one subject."""
    worthwhile = [
        c for c in panel.offered(Choice) if c.merit > 0 and not c.warning and not c.under_way
    ]
    best = [c for name, own in by_subject(worthwhile).items() for c in (own[:1] if name else own)]
    return [
        Button(
            choice.label,
            panel.do(choice.action),
            "danger" if choice.gives_up else "success",
            panel.named_by(choice.action),
        )
        for choice in sorted(best, key=lambda choice: -choice.merit)[:2]
    ]


def group_buttons(panel: PanelContext, first: int = 0) -> list[Button]:
    """The ways to each group of choices, less the `first` that the screen shows already."""
    names = list(enumerate(groups_of(panel)))[first:]
    if len(names) > _MOST_GROUP_BUTTONS:
        return [Button(tr("Other moves…"), panel.see("groups"))]
    return [Button(f"{name}…", panel.see("choices", index)) for index, name in names]


def groups(panel: PanelContext, start: int = 0) -> Screen:
    items = [Item(f"{name}…", panel.see("choices", i)) for i, name in enumerate(groups_of(panel))]
    menu = listing(tr("Other moves…"), items, start, partial(panel.see, "groups"))
    return Screen([menu, [panel.back]], tr("Which kind of move?"))


def group_menu(panel: PanelContext, index: int, start: int) -> Menu:
    items = []
    for number, (name, own) in enumerate(_subjects(panel, index).items()):
        if name and len(own) > 1:
            items.append(Item(f"{name}…", panel.see("subject", index, number), own[0].detail))
        else:
            items += [_item(panel, c, c.warning or c.detail) for c in own]
    turn = partial(panel.see, "choices", index)
    return listing(f"{groups_of(panel)[index]}…", items, start, turn)


def choices(panel: PanelContext, index: int, start: int = 0) -> Screen:
    # A menu cuts a long text short.
    subjects = _subjects(panel, index).items()
    details = [
        f"**{name}{COLON}** {own[0].detail}" for name, own in subjects if name and own[0].detail
    ]
    heading = "\n".join([f"{groups_of(panel)[index]}.", *details])
    focus = places_of(panel, (choice for _, own in subjects for choice in own))
    return Screen([group_menu(panel, index, start), [panel.back]], heading, focus)


def subject(panel: PanelContext, index: int, number: int, start: int = 0) -> Screen:
    name, own = list(_subjects(panel, index).items())[number]
    items = [_item(panel, c, c.warning) for c in own]
    menu = listing(f"{name}…", items, start, partial(panel.see, "subject", index, number))
    back = Button(tr("Back"), panel.see("choices", index))
    return Screen([menu, [back]], f"**{name}.** {own[0].detail}".strip(), places_of(panel, own))
