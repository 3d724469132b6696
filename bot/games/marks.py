"""Events, as marks on the map. Each game registers `depict` for the events that it adds."""

from functools import singledispatch

from bot.engine import Event, events
from renderer import Arrow, Throw


class Marks:
    def __init__(self) -> None:
        self.arrows: list[Arrow] = []
        self.throws: tuple[Throw, ...] = ()
        # By territory, the kind of marker that an event leaves there.
        self.tokens: dict[str, str] = {}


@singledispatch
def depict(event: Event, marks: Marks) -> None:
    """Most events show only through the numbers that they change."""


@depict.register
def _(event: events.Fought, marks: Marks) -> None:
    origins = [origin for origin in event.origins if origin != event.target]
    marks.arrows += [Arrow(origin, event.target, event.attacker, "attack") for origin in origins]
    last, terms = event.rolls[-1], event.terms
    marks.throws = (
        Throw(event.attacker, last.attack, len(terms.attack_bonuses)),
        Throw(event.defender, last.defence, len(terms.defence_bonuses)),
    )


@depict.register
def _(event: events.Passage, marks: Marks) -> None:
    ends = event.origin, event.target
    if event.origin != event.target and all((a.origin, a.target) != ends for a in marks.arrows):
        marks.arrows.append(Arrow(*ends, event.player, "move"))
