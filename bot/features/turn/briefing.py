"""What a player has not yet been told of, and needs to know as their turn starts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import NEUTRAL, UNKNOWN, Event, Game, events, mention, next_set_value, view
from bot.engine.cards.sets import card_name
from bot.engine.events import GoBegan, TurnStarted
from bot.features.turn.extensions import lead_news, mode_of, results_of_orders
from bot.games.digest import some_of
from bot.games.losses import Losses
from bot.games.registry import new_digest, unit_of
from bot.tables import Entry, History, Table
from bot.ui.formatting import credited, holders_at
from bot.ui.narration import summarise
from bot.ui.progress import milestones
from languages import COLON, joined, listed, tr

# Of a longer absence, the earlier part is told only by how the board has changed.
MOST_ENTRIES_TOLD = 400
_MOST_NAMED = 10
# Of the player's own. Only a large imported map has more to lose.
_MOST_LOSSES_NAMED = 50
_NAMED_IN_BRIEF, _RESULTS_IN_BRIEF = 4, 3
_TIMEOUT = "⏰"


class Absence(Struct, frozen=True):
    # The entries lead from this position to the present one.
    before: Game | None
    entries: Sequence[Entry]
    # The player's own moves up to this entry were made in person, and need no telling.
    seen_to: int
    # The entry in which their latest turn began, unless they have made a move in it.
    turn_began: Entry | None
    # If the earliest entries are left out, the rest lead from this position instead.
    midway: Game | None = None


async def absence_of(
    history: History, table: Table, player: str, since: int | None = None, told_to: int = 0
) -> Absence:
    """What has happened since the player's last move in person, or since the entry `since`.

    A DM leaves out what earlier ones have told, which is everything up to the entry `told_to`.
    """
    game, seat = table.started(), table.seat(player)
    since = seat.last_entry if since is None else min(since, seat.last_entry)
    newest = await history.standing(after=since, newest=MOST_ENTRIES_TOLD)
    standing = {entry.number for entry in newest}
    # The game may have been put back to a line of play that the earlier DMs did not tell of.
    while newest and told_to > newest[0].number and told_to not in standing:
        found = await history.between(told_to, told_to)
        told_to = found[0].follows if found else 0
    lately = await history.between(since, since) + newest
    starts = [entry for entry in lately if _starts_turn(entry, player)]
    # The move that ended their turn may have gone on to the end of the round.
    has_own_move = bool(lately) and (lately[0].kind, lately[0].seat) == ("move", player)
    began = starts[-1] if starts else None
    if len(newest) == MOST_ENTRIES_TOLD and newest[0].follows > max(since, told_to):
        left = await history.position(max(since, told_to))
        midway = await history.position(newest[0].follows)
        return Absence(left if left and left.round else midway, newest, since, began, midway)
    entries: Sequence[Entry] = [e for e in lately if e.number > max(since - has_own_move, told_to)]
    if not told_to:
        entries = await mode_of(game).news(history, seat, entries)
    before = await history.position(entries[0].follows) if entries else game
    if entries and not (before and before.round):
        before, entries = await _without_set_up(history, entries)
    return Absence(before, entries, since, began)


def _starts_turn(entry: Entry, player: str) -> bool:
    return any(isinstance(event, TurnStarted) and event.player == player for event in entry.events)


async def _without_set_up(
    history: History, entries: Sequence[Entry]
) -> tuple[Game | None, Sequence[Entry]]:
    for index, entry in enumerate(entries):
        if any(isinstance(event, GoBegan) for event in entry.events):
            return await history.position(entry.number), entries[index + 1 :]
    return await history.position(entries[0].follows), entries


class _Stretch(NamedTuple):
    """One entry, as the player sees it."""

    entry: Entry
    # What their own move did in their own turn, and whatever came after that.
    own: list[Event]
    rest: list[Event]
    # Who then held the seats that have since changed hands.
    holders: Mapping[str, str]


class News(NamedTuple):
    whole: list[str]
    # A summary, and what can wait least, for where the whole is too long.
    in_brief: list[str]


def news_for(table: Table, player: str, absence: Absence, *, is_terse: bool = False) -> News:
    """If it `is_terse`, the summary names only a few of the territories that were lost."""
    seen, began = view(table.started(), player), absence.turn_began
    if seen.has_left(player):
        return News([], [])
    stretches = [_stretch(e, player, holders_at(table, e.number)) for e in absence.entries]
    results = results_of_orders.collect(seen, [event for each in stretches for event in each.rest])
    lead = [
        credited(line, each.holders)
        for each in stretches
        for line in lead_news.collect(player, each.rest)
    ]
    away = News([], [])
    if absence.before and absence.before.round and stretches:
        away = _since_last_turn(
            view(absence.before, player), seen, player, stretches, absence, is_terse
        )
    by_plan = [
        replace(each.entry, events=tuple(each.own))
        for each in stretches
        if each.own and each.entry.number > absence.seen_to
    ]
    latest = [entry for entry in by_plan if began and entry.number > began.number]
    is_on_turn = table.status == "playing" and player in seen.waiting_for
    earlier = summarise(table, by_plan[: len(by_plan) - len(latest)], player, detailed=True)
    income = mode_of(seen).income(seen, player, began) if is_on_turn or latest else []
    this_turn = summarise(table, latest, player, detailed=True)
    return News(
        [*lead, *results, *away.whole, *earlier, *income, *this_turn],
        [
            *lead,
            *away.in_brief,
            *results[:_RESULTS_IN_BRIEF],
            *([] if away.whole else income[:1]),
            *this_turn,
        ],
    )


def _stretch(entry: Entry, player: str, holders: Mapping[str, str]) -> _Stretch:
    happened, own = entry.events_seen_by(player), 0
    is_own_move = entry.seat == player and any(action.is_move for action in entry.actions)
    if is_own_move and not any(isinstance(event, events.HandedIn) for event in happened):
        ends = (n for n, event in enumerate(happened, 1) if isinstance(event, events.TurnEnded))
        own = next(ends, len(happened))
    return _Stretch(entry, happened[:own], happened[own:], holders)


def _since_last_turn(
    then: Game,
    now: Game,
    player: str,
    stretches: Sequence[_Stretch],
    absence: Absence,
    is_terse: bool,
) -> News:
    losses = Losses(then, player, unit_of(now).losses)
    if absence.midway:
        losses.settle(view(absence.midway, player))
    for each in stretches:
        losses.follow_own_turn(each.own)
        if each.entry.number <= absence.seen_to:
            then = replace(then, owners=dict(losses.owners))
        losses.follow(each.rest, each.holders)
    losses.settle(now)
    headlines, taken = _headlines(now, player, stretches), _taken_by_others(then, now, losses)
    lines = [
        *_own_losses(losses, now),
        *milestones(then, now, player),
        *(
            tr(
                "{owner} took {territories}.",
                owner=mention(owner),
                territories=some_of(names, _MOST_NAMED),
            )
            for owner, names in taken.items()
        ),
        *headlines,
    ]
    if not lines:
        return News([], [])
    heading = f"**{mode_of(now).news_heading}**"
    own_timeouts = [line for line in headlines if line.startswith(_TIMEOUT)]
    most_named = _NAMED_IN_BRIEF if is_terse else _MOST_LOSSES_NAMED
    summary = _summary(losses, now, most_named, sum(map(len, taken.values())))
    return News(
        [heading, *(f"• {line}" for line in lines)],
        [f"**{mode_of(now).news_heading}{COLON}** {summary}", *own_timeouts[:1]],
    )


def _summary(losses: Losses, now: Game, most_named: int, others_taken: int) -> str:
    takers = {taker for chain in losses.takers.values() for taker in chain}
    land = some_of(losses.takers, most_named) if losses.takers else ""
    if len(takers) == 1 and all(losses.takers.values()):
        land = tr("{territories} to {player}", territories=land, player=mention(*takers))
    armies = now.words.army(losses.armies.total()) if losses.armies else ""
    own = tr("You lost {loss}.", loss=land or armies) if land or armies else tr("You lost nothing.")
    own = tr("You lost {land}, and {armies}.", land=land, armies=armies) if land and armies else own
    has_room = len(losses.takers) <= most_named
    return (
        tr("{own} Others took {others_taken} elsewhere.", own=own, others_taken=others_taken)
        if others_taken and has_room
        else own
    )


def _own_losses(losses: Losses, now: Game) -> Iterator[str]:
    player, by_takers = losses.player, dict[tuple[str, ...], list[str]]()
    for name, holders in losses.takers.items():
        by_takers.setdefault(tuple(holders), []).append(name)
    for chain, names in by_takers.items():
        takers = [
            tr("back to you") if t == player else tr("to {player}", player=mention(t))
            for t in chain
        ]
        land = some_of(names, _MOST_LOSSES_NAMED)
        whom = (
            reduce(
                lambda first, second: tr("{first}, then {second}", first=first, second=second),
                takers,
            )
            if takers
            else ""
        )
        yield (
            tr("You lost {land} {whom}.", land=land, whom=whom)
            if whom
            else tr("You lost {loss}.", loss=land)
        )
    if held := dict.fromkeys(name for name in losses.defended if name not in losses.takers):
        yield tr("You held {territories} against attack.", territories=some_of(held, _MOST_NAMED))
    fallen = now.words.army(losses.armies.total())
    if len(losses.armies) > 1:
        causes = listed(f"{armies} {why}" for why, armies in losses.armies.most_common())
        yield tr("You lost {fallen}: {causes}.", fallen=fallen, causes=causes)
    elif losses.armies:
        cause = next(iter(losses.armies))
        yield tr("You lost {fallen} {cause}.", fallen=fallen, cause=cause)
    yield from losses.remarks


def _taken_by_others(then: Game, now: Game, losses: Losses) -> dict[str, list[str]]:
    taken: dict[str, list[str]] = {}
    for name, owner in now.owners.items():
        changed = then.owners[name] not in (owner, UNKNOWN) and name not in losses.takers
        # What their own plan took is told with it, and the neutral side only inherits.
        if owner and owner not in (UNKNOWN, NEUTRAL, losses.player) and changed:
            taken.setdefault(losses.taken_by.get(name) or owner, []).append(name)
    return taken


def _headlines(now: Game, player: str, stretches: Sequence[_Stretch]) -> list[str]:
    lines = []
    for holders, group in groupby(stretches, lambda each: each.holders):
        digest = new_digest(now, player, detailed=False)
        for event in (event for each in group for event in each.rest):
            if isinstance(event, events.TimedOut) and event.player == player:
                digest.say(_own_timeout(event))
            elif isinstance(event, events.Lapsed) and now.outcome:
                # That offers the seat to anybody, and it is too late for that.
                continue
            elif isinstance(event, unit_of(now).headlines):
                digest.tell([event])
        lines += [credited(line, holders) for line in digest.written()]
    return list(dict.fromkeys(lines))


def _own_timeout(event: events.TimedOut) -> str:
    cause = tr("You were skipped") if event.skipped else tr("Your time ran out")
    if event.drafted:
        told = tr("{cause}, so your plan was played as it stood.", cause=cause)
    elif event.placed_by_plan:
        told = tr(
            "{cause}, so your plan's placements were made, and nothing else of it.", cause=cause
        )
    else:
        told = tr("{cause}, so standing orders played.", cause=cause)
    return f"{_TIMEOUT} {told}"


def format_hand(seen: Game, player: str) -> list[str]:
    """The cards and other secrets, for the player's eyes alone."""
    hand, secrets = seen.hands[player], seen.rules.secrets(seen, player)
    if not hand and not seen.deck:
        return [*secrets]
    cards = ", ".join(f"`{n}` {card_name(seen, card)}" for n, card in enumerate(hand, 1))
    cards = cards or tr("none")
    worth = tr("The next set pays {value}.", value=value) if (value := next_set_value(seen)) else ""
    held = (
        tr("**Your territory cards:** {cards}.", cards=cards)
        if secrets
        else tr("**Your cards:** {cards}.", cards=cards)
    )
    return [joined([held, worth]), *secrets]


def hand_in_brief(seen: Game, player: str) -> list[str]:
    """The same, but that several secrets are only counted, since each may take a few lines."""
    lines, secrets = format_hand(seen, player), seen.rules.secrets(seen, player)
    if len(secrets) < 2:
        return lines
    return [
        " ".join(
            [*lines[: -len(secrets)], tr("`/cards` has {secrets} more.", secrets=len(secrets))]
        )
    ]
