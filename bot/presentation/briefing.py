"""What a player needs to know as their turn starts."""

from collections.abc import Sequence

from bot.engine import UNKNOWN, Event, Game, events, view
from bot.engine.cards.sets import card_name, next_set_value
from bot.engine.core.words import listed, mention
from bot.games.common_story import format_income
from bot.games.registry import story_of
from bot.service.tables.history import Entry
from bot.service.tables.table import Table

_MOST_NAMED = 10


def since_last_turn(
    table: Table, player: str, before: Game | None, entries: Sequence[Entry]
) -> list[str]:
    game = table.started()
    happened = [event for entry in entries for event in entry.events_seen_by(player)]
    if not before or not before.round or not happened:
        return []
    then, now = view(before, player), view(game, player)
    headlines = (events.Traded, events.Eliminated, events.Resigned, events.Lapsed, events.TimedOut)
    lines = [
        *_own_losses(player, then, now, happened),
        *_continents(then, now),
        *_conquests_elsewhere(player, then, now),
        *story_of(now, [event for event in happened if isinstance(event, headlines)]).lines,
    ]
    return ["**Since your last turn**", *(f"• {line}" for line in lines)] if lines else []


def _some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"])
    return listed(names)


def _own_losses(player: str, then: Game, now: Game, happened: Sequence[Event]) -> list[str]:
    takers = {
        event.target: event.player
        for event in happened
        if isinstance(event, events.Conquered) and event.loser == player
    }
    lost: dict[str | None, list[str]] = {}
    for name in then.territories_of(player):
        if now.owners[name] != player:
            lost.setdefault(takers.get(name, now.owners[name]), []).append(name)
    lines = [
        f"You lost {_some(names)} to {mention(taker)}."
        if taker and taker != UNKNOWN
        else f"You lost {_some(names)}."
        for taker, names in lost.items()
    ]
    battles = [e for e in happened if isinstance(e, events.Fought) and e.defender == player]
    held = list(dict.fromkeys(e.target for e in battles if now.owners[e.target] == player))
    if held:
        lines.append(f"You held {_some(held)} against attack.")
    if fallen := sum(battle.defender_lost for battle in battles):
        lines.append(f"Defending cost you {now.words.army(fallen)}.")
    return lines


def _continents(then: Game, now: Game) -> list[str]:
    lines = []
    for name, region in now.board.regions.items():
        before, after = ({game.owners[t] for t in region.territories} for game in (then, now))
        if before == after:
            continue
        for player in now.players:
            if before == {player} and after - {player, UNKNOWN}:
                lines.append(f"{name} is broken: {mention(player)} no longer holds it.")
            if after == {player}:
                lines.append(f"{mention(player)} now holds all of {name} (+{region.bonus}).")
    return lines


def _conquests_elsewhere(player: str, then: Game, now: Game) -> list[str]:
    taken: dict[str, list[str]] = {}
    for name, owner in now.owners.items():
        if (
            owner
            and owner not in (UNKNOWN, player)
            and then.owners[name] not in (owner, UNKNOWN, player)
        ):
            taken.setdefault(owner, []).append(name)
    return [f"{mention(owner)} took {_some(names)}." for owner, names in taken.items()]


def income_this_turn(game: Game, player: str, entries: Sequence[Entry]) -> list[str]:
    """What the turn began with, and what the rules then placed by themselves."""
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
