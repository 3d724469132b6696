"""Truces, as sentences."""

from bot.engine import mention
from bot.engine.modes.truces.truce import NoticeGiven, TruceBroken, TruceEnded, TruceMade
from bot.games.story import EventHandlers, Story

tell = EventHandlers[Story]()

_ENDS = {
    "time": "has run its course",
    "two sides": "is over, since only two sides are left",
    "out": "is over, since one of the two is out",
    "lapsed": "is over, since one of the two seats has lapsed",
    "seat": "is over, since one of the two seats has changed hands",
}


@tell.register
def _(event: TruceMade, story: Story) -> None:
    truce, reader = event.truce, story.reader
    both = truce.between(reader).replace("you ", "You ", 1)
    story.say(f"🕊️ {both} agreed a {truce.kind} {truce.extent}, {truce.term()}.")


@tell.register
def _(event: NoticeGiven, story: Story) -> None:
    truce = event.truce
    assert truce.notice
    partner = truce.partner_of(truce.notice.by)
    whom = "you" if partner == story.reader else mention(partner)
    gave = story.does(truce.notice.by, "give")
    story.say(f"🕊️ {gave} {whom} notice: the {truce.kind} holds {truce.term(story.reader)}.")


@tell.register
def _(event: TruceEnded, story: Story) -> None:
    truce = event.truce
    story.say(f"🕊️ The {truce.kind} between {truce.between(story.reader)} {_ENDS[event.cause]}.")


@tell.register
def _(event: TruceBroken, story: Story) -> None:
    story.lead_with(format_betrayal(event, story.reader))


def format_betrayal(event: TruceBroken, reader: str | None) -> str:
    who = "You" if event.player == reader else mention(event.player)
    whom = "you" if event.victim == reader else mention(event.victim)
    return f"🗡️ **Betrayal!** {who} broke a {event.truce.kind} with {whom}."
