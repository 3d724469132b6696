"""Events, as marks on the map. Most show only through the numbers that they change."""

from collections.abc import Iterable

from bot.engine import Event, events
from bot.games.story import EventHandlers, Handlers, handler_for
from renderer import Arrow, Throw


class Marks:
    def __init__(self) -> None:
        self.arrows: list[Arrow] = []
        self.throws: tuple[Throw, ...] = ()
        # By territory, the kind of marker that an event leaves there.
        self.markers: dict[str, str] = {}

    def add_arrow(self, origin: str, target: str, side: str, *, attack: bool = False) -> None:
        self.arrows.append(Arrow(origin, target, side, "attack" if attack else "move"))


def marks_from(happened: Iterable[Event], depictions: Handlers[Marks]) -> Marks:
    marks = Marks()
    for event in happened:
        if depiction := handler_for(depictions, type(event)):
            depiction(event, marks)
    return marks


depict = EventHandlers[Marks]()


@depict.register
def _(event: events.Fought, marks: Marks) -> None:
    origins = [origin for origin in event.origins if origin != event.target]
    marks.arrows += [Arrow(origin, event.target, event.attacker, "attack") for origin in origins]
    last, terms = event.rolls[-1], event.terms
    throws = (
        Throw(event.attacker, last.attack, len(terms.attack_bonuses)),
        Throw(event.defender, last.defence, len(terms.defence_bonuses)),
    )
    marks.throws = throws if last.has_faces else ()


@depict.register
def _(event: events.Passage, marks: Marks) -> None:
    ends = event.origin, event.target
    if event.origin != event.target and all((a.origin, a.target) != ends for a in marks.arrows):
        marks.add_arrow(*ends, event.player)
