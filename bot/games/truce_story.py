"""Truces, as sentences."""

from bot.engine import mention
from bot.engine.modes.truces.truce import NoticeGiven, TruceBroken, TruceEnded, TruceMade
from bot.games.story import EventHandlers, Story
from languages import lazy, tr

tell = EventHandlers[Story]()

_ENDS = {
    "time": lazy("🕊️ The {truce} between {players} has run its course."),
    "two sides": lazy("🕊️ The {truce} between {players} is over, since only two sides are left."),
    "out": lazy("🕊️ The {truce} between {players} is over, since one of the two is out."),
    "lapsed": lazy(
        "🕊️ The {truce} between {players} is over, since one of the two seats has lapsed."
    ),
    "seat": lazy(
        "🕊️ The {truce} between {players} is over, since one of the two seats has changed hands."
    ),
}


@tell.register
def _(event: TruceMade, story: Story) -> None:
    truce, reader = event.truce, story.reader
    if reader and reader in truce.players:
        partner = mention(truce.partner_of(reader))
        story.say(
            tr(
                "🕊️ You and {partner} agreed a {truce} {extent}, {term}.",
                partner=partner,
                truce=truce.kind,
                extent=truce.extent,
                term=truce.term(),
            )
        )
    else:
        story.say(
            tr(
                "🕊️ {players} agreed a {truce} {extent}, {term}.",
                players=truce.between(),
                truce=truce.kind,
                extent=truce.extent,
                term=truce.term(),
            )
        )


@tell.register
def _(event: NoticeGiven, story: Story) -> None:
    truce = event.truce
    assert truce.notice
    player, term = truce.notice.by, truce.term(story.reader)
    partner = truce.partner_of(player)
    if player == story.reader:
        story.say(
            tr(
                "🕊️ You give {partner} notice: the {truce} holds {term}.",
                partner=mention(partner),
                truce=truce.kind,
                term=term,
            )
        )
    elif partner == story.reader:
        story.say(
            tr(
                "🕊️ {player} gives you notice: the {truce} holds {term}.",
                player=mention(player),
                truce=truce.kind,
                term=term,
            )
        )
    else:
        story.say(
            tr(
                "🕊️ {player} gives {partner} notice: the {truce} holds {term}.",
                player=mention(player),
                partner=mention(partner),
                truce=truce.kind,
                term=term,
            )
        )


@tell.register
def _(event: TruceEnded, story: Story) -> None:
    truce = event.truce
    story.say(str(_ENDS[event.cause](truce=truce.kind, players=truce.between(story.reader))))


@tell.register
def _(event: TruceBroken, story: Story) -> None:
    story.lead_with(format_betrayal(event, story.reader))


def format_betrayal(event: TruceBroken, reader: str | None) -> str:
    if event.player == reader:
        return tr(
            "🗡️ **Betrayal!** You broke a {truce} with {victim}.",
            truce=event.truce.kind,
            victim=mention(event.victim),
        )
    if event.victim == reader:
        return tr(
            "🗡️ **Betrayal!** {player} broke a {truce} with you.",
            player=mention(event.player),
            truce=event.truce.kind,
        )
    return tr(
        "🗡️ **Betrayal!** {player} broke a {truce} with {victim}.",
        player=mention(event.player),
        truce=event.truce.kind,
        victim=mention(event.victim),
    )
