"""What a player needs to know as their turn starts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import UNKNOWN, Event, Game, events, view
from bot.engine.cards.sets import card_name, next_set_value
from bot.engine.core.words import address, listed, mention
from bot.engine.plans.handing_in import collecting
from bot.games.common_story import format_income
from bot.games.digest import some_of
from bot.games.losses import Losses
from bot.games.registry import new_digest, unit_of
from bot.presentation.milestones import milestones
from bot.presentation.narration import summarise
from bot.presentation.readiness import own_results
from bot.service.absence import Absence, last_round_played
from bot.service.tables.history import Entry
from bot.service.tables.table import Table

_MOST_NAMED = 10
# Of the player's own. Only a large imported map has more to lose.
_MOST_LOSSES_NAMED = 50
_HEADLINES = (events.Traded, events.Eliminated, events.Resigned, events.Lapsed, events.TimedOut)


def news_for(table: Table, player: str, absence: Absence) -> list[str]:
    seen, news = view(table.started(), player), []
    # A plan may have won back what was lost, so the news stops where it began.
    entries = absence.entries[: len(absence.entries) - len(absence.by_plan)]
    if played := last_round_played(entries):
        news += own_results(seen, played.events_seen_by(player))
    if absence.before and absence.before.round and entries:
        news += since_last_turn(absence.before, absence.after, player, entries)
    if player in absence.after.waiting_for:
        news += _income(seen, player, entries if absence.by_plan else absence.lately)
    own = [entry for entry in absence.by_plan if entry.seat == player]
    return news + summarise(table, own, player, detailed=True)


def since_last_turn(before: Game, after: Game, player: str, entries: Sequence[Entry]) -> list[str]:
    """The entries lead from the one position to the other."""
    then, now = view(before, player), view(after, player)
    own, happened = _split_at_end_of_own_turn(player, entries)
    losses = Losses(then, player, unit_of(now).losses)
    losses.follow(own)
    losses.start_afresh()
    losses.follow(happened)
    losses.settle(now)
    then = replace(then, owners=losses.owners_at_start)
    lines = [
        *_own_losses(losses, now),
        *milestones(then, now, player),
        *_conquests_elsewhere(player, then, now, losses),
        *_headlines(now, player, happened),
    ]
    heading = "**Since you last planned**" if collecting(now) else "**Since your last turn**"
    return [heading, *(f"• {line}" for line in lines)] if lines else []


def _split_at_end_of_own_turn(
    player: str, entries: Sequence[Entry]
) -> tuple[list[Event], list[Event]]:
    """The move that ended the player's turn may have gone on to the end of the round."""
    happened = [event for entry in entries for event in entry.events_seen_by(player)]
    for index, event in enumerate(entries[0].events_seen_by(player) if entries else (), start=1):
        if isinstance(event, events.PlansPlayed | events.TimedOut):
            break
        if isinstance(event, events.TurnEnded) and event.player == player:
            return happened[:index], happened[index:]
    return [], happened


def _own_losses(losses: Losses, now: Game) -> Iterator[str]:
    player, by_takers = losses.player, dict[tuple[str, ...], list[str]]()
    for name, takers in losses.takers.items():
        by_takers.setdefault(tuple(takers), []).append(name)
    for chain, names in by_takers.items():
        whom = ", then ".join(f"{'back ' * (t == player)}to {address(t, player)}" for t in chain)
        yield f"You lost {some_of(names, _MOST_LOSSES_NAMED)} {whom}".rstrip() + "."
    if held := dict.fromkeys(name for name in losses.defended if name not in losses.takers):
        yield f"You held {some_of(held, _MOST_NAMED)} against attack."
    fallen = now.words.army(losses.armies.total())
    if len(losses.armies) > 1:
        causes = listed(f"{armies} {why}" for why, armies in losses.armies.most_common())
        yield f"You lost {fallen}: {causes}."
    elif losses.armies:
        yield f"You lost {fallen} {next(iter(losses.armies))}."
    yield from losses.remarks


def _conquests_elsewhere(player: str, then: Game, now: Game, losses: Losses) -> list[str]:
    taken: dict[str, list[str]] = {}
    for name, owner in now.owners.items():
        changed = then.owners[name] not in (owner, UNKNOWN) and name not in losses.takers
        if owner and owner != UNKNOWN and changed:
            taken.setdefault(owner, []).append(name)
    # What their own plan took is told path by path.
    taken.pop(player, None)
    return [
        f"{mention(owner)} took {some_of(names, _MOST_NAMED)}." for owner, names in taken.items()
    ]


def _headlines(now: Game, player: str, happened: Sequence[Event]) -> list[str]:
    digest = new_digest(now, player, detailed=False)
    for event in happened:
        if isinstance(event, events.TimedOut) and event.player == player:
            played = (
                "your plan was played as it stood" if event.drafted else "standing orders played"
            )
            digest.say(
                f"⏰ {'You were skipped' if event.skipped else 'Your time ran out'}, so {played}."
            )
        elif isinstance(event, _HEADLINES):
            digest.tell([event])
    return list(dict.fromkeys(digest.written()))


def _income(game: Game, player: str, entries: Sequence[Entry]) -> list[str]:
    """What the turn began with, and what the rules then placed by themselves."""
    if collecting(game):
        income = game.rules.income(game, player)
        return [f"**Income:** {format_income(income, game.words)}."] if income else []
    starts = [e.events for e in entries if any(isinstance(x, events.TurnStarted) for x in e.events)]
    lines: list[str] = []
    for event in starts[-1] if starts else ():
        if isinstance(event, events.TurnStarted):
            lines.clear()
        elif isinstance(event, events.Reinforced) and event.player == player:
            lines.insert(0, f"**Income:** {format_income(event.income, game.words)}.")
        elif isinstance(event, events.Placed) and event.player == player and event.source:
            lines.append(f"• {event.armies} more in {event.territory} ({event.source}).")
    return lines


def format_hand(seen: Game, player: str) -> list[str]:
    """For the player's eyes alone."""
    hand, secrets = seen.hands[player], seen.rules.secrets(seen, player)
    if not hand and not seen.deck:
        return [*secrets]
    cards = ", ".join(f"`{n}` {card_name(seen, card)}" for n, card in enumerate(hand, 1)) or "none"
    worth = f" The next set pays {value}." if (value := next_set_value(seen)) else ""
    return [f"**Your {'territory ' if secrets else ''}cards:** {cards}.{worth}", *secrets]
