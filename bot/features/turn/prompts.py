"""What can be done next, and by when."""

from collections.abc import Sequence

from bot.engine import EndOffer, Game, TradeOffer, mention, view
from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import owes_trade
from bot.engine.core.dice import fingerprint
from bot.features.turn.extensions import question_lines
from bot.games.registry import unit_of, written
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import offered
from bot.tables import Seat, Table
from bot.tables.clocks.quiet_hours import Span
from bot.ui.formatting import timestamp
from bot.ui.progress import alarm_lines, in_the_path, progress_lines
from languages import COLON, joined, listed, tr

_ROUNDS_WITH_HINTS = 2


def deadline_of(table: Table, seat: Seat, outages: Sequence[Span]) -> float | None:
    countdown = seat.countdown
    is_current = countdown and countdown.go == table.started().go.number
    hold_ends = table.holiday_hold.deadline(outages) if table.holiday_hold else None
    if hold_ends and seat.is_away(hold_ends):
        return hold_ends
    return countdown.deadline(outages) if countdown and is_current else None


def format_pause(table: Table) -> str:
    if table.paused_until:
        return tr(
            "⏸️ The game is paused until {time}, and no clock is running.",
            time=timestamp(table.paused_until, "f"),
        )
    return tr("⏸️ The game is paused, and no clock is running.")


def way_out_of_pause(table: Table) -> str:
    if table.paused_until:
        return tr(
            "It goes on {time}, or sooner with `/propose resume`.",
            time=timestamp(table.paused_until),
        )
    return tr("A moderator can go on with `/riskmod resume`.")


def format_deadline(table: Table, seats: Sequence[Seat], outages: Sequence[Span]) -> list[str]:
    if table.paused:
        return [format_pause(table)]
    deadline = min(
        filter(None, (deadline_of(table, seat, outages) for seat in seats)), default=None
    )
    return [tr("⏳ Time runs out {time}.", time=timestamp(deadline))] if deadline else []


def gives_hints(table: Table) -> bool:
    """Whether the game is still new enough for its players to be told what they can type."""
    return table.started().round <= _ROUNDS_WITH_HINTS


def examples(seen: Game, player: str, *, public: bool = False) -> list[str]:
    """One legal order of each kind that the player can give now."""
    orders = []
    for verb in unit_of(seen).verbs:
        # In public, a trade is only mentioned where the size of the hand gives it away anyway.
        if public and verb.shows_hand and not (verb.shortcut and owes_trade(seen, player)):
            continue
        if action := next(iter(verb.likely(seen, player)), None):
            text = (
                f"/{verb.name} {spelt(verb.shortcut)}" if verb.shortcut else written(action, seen)
            )
            orders.append(f"`{text}`")
    return [*orders, "`/end`"] if offered(seen, player, EndOffer) else orders


def next_in_public(table: Table, outages: Sequence[Span]) -> list[str]:
    if table.status == "finished":
        return closing_words(table)
    if table.paused:
        return [format_pause(table)]
    game, seats = table.started(), table.waiting_seats
    # It is said as the turn starts, and need not be after each of its moves.
    deadline = [] if game.go.acted else format_deadline(table, seats, outages)
    if len(seats) > 1 or moves_are_secret(game) or seats[0].computer:
        names = listed(mention(seat.colour) for seat in seats)
        advice = (
            "" if all(seat.computer for seat in seats) else tr("Tap **Take my turn**, or `/turn`.")
        )
        waiting = (
            tr("▶️ Waiting for {names}.", names=names)
            if game.round
            else tr("▶️ Waiting for {names} to set up.", names=names)
        )
        return [joined([waiting, advice]), *deadline]
    player = seats[0].colour
    seen = view(game.rules.without_secret_pacts(game), player)
    assert seen.decision
    warnings = [f"⚠️ {warning}" for warning in seen.rules.warnings(seen, player)]
    if offered(seen, player, EndOffer):
        # What they may do, and need not, is no news to the channel.
        return [tr("▶️ It is the turn of {player}.", player=mention(player)), *warnings, *deadline]
    orders = listed(examples(seen, player, public=True) or ["`/turn`"], "or")
    hint = tr("-# For example {orders}", orders=orders)
    prompt = f"▶️ {mention(player)}{COLON} {seen.decision.prompt(seen, player)}"
    return [prompt, *warnings, *([hint] if gives_hints(table) else []), *deadline]


def next_in_private(
    table: Table, player: str | None, outages: Sequence[Span], *, in_mid_turn: bool = False
) -> list[str]:
    game = table.started()
    if table.status == "finished":
        return closing_words(table)
    if table.play_is_paused:
        return [format_pause(table), *question_lines.collect(table, player)]
    if player in game.lapsed:
        return [tr("💤 Your seat has lapsed. `/risk join` takes it up again.")]
    if player is None or player not in game.waiting_for:
        names = listed(map(mention, game.waiting_for))
        deadline = format_deadline(table, table.waiting_seats, outages)
        progress = progress_lines(view(game, player), player)
        return [
            *progress,
            tr("Waiting for {names}.", names=names),
            *deadline,
            *question_lines.collect(table, player),
        ]
    seen = view(game, player)
    assert seen.decision
    prompt = [f"▶️ {seen.decision.prompt(seen, player)}"]
    warnings = [f"⚠️ {warning}" for warning in seen.rules.warnings(seen, player)]
    if in_mid_turn:
        # The buttons say what may be done, and the panel opened with the rest.
        prompt = [] if offered(seen, player, EndOffer) else prompt
        dangers = [*alarm_lines(seen, player), *in_the_path(seen, player)]
        return [*dangers, *prompt, *warnings, *question_lines.collect(table, player)]
    return [
        *progress_lines(seen, player),
        *in_the_path(seen, player),
        *prompt,
        *warnings,
        *format_deadline(table, [table.seat(player)], outages),
        *question_lines.collect(table, player),
    ]


def set_reminder(seen: Game, player: str) -> list[str]:
    sets = offered(seen, player, TradeOffer)
    if not sets or owes_trade(seen, player):
        return []
    worth = seen.words.army(sets[0].armies)
    return [
        tr(
            "🃏 You hold a set worth {worth}. To use it, `/trade best` before you finish placing.",
            worth=worth,
        )
    ]


def closing_words(table: Table) -> list[str]:
    # A game that was reset may be brought back, and its seeds tell every card that was dealt.
    if table.game is None or table.game.outcome is None:
        return [tr("`/risk new` opens another game.")]
    # Only the last seed is surely this game's alone. An imported copy has its original's too.
    secret = table.seeds[-1].secret
    seed = tr(
        "-# Dice seed `{secret}`, sealed as `{fingerprint}…`",
        secret=secret,
        fingerprint=fingerprint(secret)[:12],
    )
    notes = table.game.rules.notes(table.game)
    return [*notes, tr("The game is over. `/risk new` opens another."), seed]
