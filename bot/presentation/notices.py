"""What players are told outside their turns."""

from bot.engine.turn.endings import must_answer_draw
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.games.common_story import format_outcome
from bot.presentation.leagues import HOLIDAYS_USED_UP, RESET_IN_A_LEAGUE
from bot.presentation.prompts import WIN_CLAIMABLE, format_draw_offer
from bot.service.clocks.durations import format_duration
from bot.service.clocks.lapsed_seats import may_claim_win
from bot.service.outbox.deliveries import News, Notice
from bot.service.servers import KEPT_AFTER_REMOVAL
from bot.service.tables.table import Table, Trouble

HOW_TO_GET_DMS = (
    "-# I could not DM you, so I ping you here. For DMs, open this server's Privacy Settings "
    "and allow Direct Messages. `/risk settings` changes how you are reminded."
)
HOW_TO_AGREE_TO_DMS = "-# `/risk join` gets you these by DM instead, with the map."
NEEDED_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
# Only for threads. A server that has not granted them plays in its channels.
THREAD_PERMISSIONS = {
    "create_public_threads": "Create Public Threads",
    "create_private_threads": "Create Private Threads",
}

_NEWS: dict[News, str] = {
    "warned": "⚠️ You have missed two turns in a row. Miss one more and your seat lapses.",
    "lapsed": "💤 Your seat has lapsed, and only defends. `/risk join` in the game takes it back.",
    "out": "💀 You are out of the game. Thank you for playing.",
    "replaced": "Your seat in the game has gone to another player.",
    "kicked": "A moderator has removed you from the game.",
    "taken back": "↩️ A move was taken back, so it is not your turn after all.",
    "unopposed": WIN_CLAIMABLE,
    "played": "✅ Your plan has been played.",
    "full": "Your lobby is full. Tap **Start** there when you are ready.",
    "seated": "🏆 Your league game has started. You will hear when it is your turn.",
    "dropped out": "You stopped playing this game, so it gives you no points, and you have "
    "dropped out of its league. `/risk league` has the standings.",
    "champion": "🏆 You are the champion of this league! `/risk league` has the final standings.",
    "holiday": f"{HOLIDAYS_USED_UP} `/risk holiday off` ends your holiday.",
    "idle": "Your lobby stood idle for a week, and has closed. `/risk new` opens another.",
}
_MOVE_IT = "a moderator can bring it to another channel with `/riskmod move game:{id}`"
_MEANWHILE = "Until then typed orders work, and the clock waits for anybody who gets no DMs."
_TROUBLES = {
    "private thread": "I cannot post in its thread. A private one has to have me as a member: "
    f"mention me in it once, which adds me. {_MEANWHILE}",
    "deleted": f"Its channel has been deleted. The clocks are stopped, and {_MOVE_IT}.",
    "locked": f"Its thread is locked. The clocks are stopped until a moderator unlocks it and "
    f"somebody plays, or {_MOVE_IT}.",
    "removed": "I was removed from its server. The clocks are stopped until I am invited back. "
    f"After {format_duration(KEPT_AFTER_REMOVAL)}, the server's games and ratings are deleted.",
    "permissions": "I am not allowed to post in its channel. Ask a moderator to give me "
    f"{', '.join(NEEDED_PERMISSIONS.values())} there. {_MEANWHILE}",
}


def format_trouble(table: Table, trouble: Trouble) -> str:
    return f"⚠️ This game is safe, but needs help. {_TROUBLES[trouble].format(id=table.id)}"


def format_news(table: Table, notice: Notice) -> str | None:
    """None if it is no longer true."""
    news = notice.news
    if news == "trouble":
        return table.trouble and format_trouble(table, table.trouble)
    if news == "draw":
        return format_draw_offer(table.started()) if _still_true(table, notice) else None
    if news == "lapsed" and table.league and _still_true(table, notice):
        return f"{_NEWS[news]} If the game ends first, you drop out of the league."
    if news != "over":
        return _NEWS[news] if _still_true(table, notice) else None
    if table.game and table.game.outcome:
        return format_outcome(table.game.outcome)
    return format_closing(table) if table.closed else None


def format_closing(table: Table) -> str:
    """For a game that was not played to its end."""
    if table.closed == "stalled":
        return "The game could not go on, so its league has scored it as it stood."
    if table.league:
        return f"A moderator has reset the game. {RESET_IN_A_LEAGUE}"
    return "A moderator has reset the game."


def _still_true(table: Table, notice: Notice) -> bool:
    """A delivery can wait a whole night, and the game may have been put back meanwhile."""
    game, colour = table.game, table.colour_of(notice.user)
    if notice.news in ("dropped out", "champion"):
        return True
    if notice.news == "full":
        is_full = table.status == "lobby" and len(table.seats) == table.capacity
        return is_full and table.host == notice.user
    if game is None or colour is None:
        return notice.news in ("replaced", "kicked", "idle")
    seat = table.seat(colour)
    return {
        "warned": game.missed.get(colour) == MISSES_TO_LAPSE - 1,
        "lapsed": colour in game.lapsed,
        "out": colour in game.out,
        "kicked": colour in game.out,
        "draw": table.status == "playing" and must_answer_draw(game, colour),
        "unopposed": may_claim_win(table, colour),
        "played": max(seat.last_entry, seat.played_for) in (notice.entries or ())[1:],
        "holiday": seat.is_away(table.changed_at) and table.status == "playing",
        "seated": table.status == "playing" and colour not in game.waiting_for,
        "taken back": colour not in game.waiting_for,
    }.get(notice.news, False)
