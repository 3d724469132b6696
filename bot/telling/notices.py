"""What players are told outside their turns."""

from bot.service.letters import News
from bot.service.table import Table
from bot.telling.story import outcome_told

HOW_TO_GET_DMS = (
    "-# I could not DM you, so I ping you here. For DMs, open this server's Privacy Settings "
    "and allow Direct Messages. `/risk settings` changes how you are reminded."
)
NEEDED_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}

_NEWS: dict[News, str] = {
    "warned": "⚠️ You have missed two turns in a row. Miss one more and your seat lapses.",
    "lapsed": "💤 Your seat has lapsed, and only defends. `/risk join` in the game takes it back.",
    "out": "💀 You are out of the game. Thank you for playing.",
    "replaced": "Your seat in the game has gone to another player.",
    "kicked": "A moderator has removed you from the game.",
    "taken back": "↩️ A move was taken back, so it is not your turn after all.",
    "idle": "Your lobby stood idle for a week, and has closed. `/risk new` opens another.",
}
_MOVE_IT = "a moderator can bring it to another channel with `/riskmod move game:{id}`"
_TROUBLES = {
    "deleted": f"Its channel has been deleted. The clocks are stopped, and {_MOVE_IT}.",
    "locked": f"Its thread is locked. The clocks are stopped until a moderator unlocks it and "
    f"somebody plays, or {_MOVE_IT}.",
    "removed": "I was removed from its server. The clocks are stopped until I am invited back.",
    "permissions": "I am not allowed to post in its channel. Typed orders still work. Ask a "
    f"moderator to give me {', '.join(NEEDED_PERMISSIONS.values())} there.",
}


def news_told(table: Table, news: News) -> str | None:
    """None if it is no longer true."""
    if news == "trouble":
        cause = _TROUBLES.get(table.trouble or "")
        return (
            cause
            and f"⚠️ The game that you host is safe, but needs help. {cause.format(id=table.id)}"
        )
    if news != "over":
        return _NEWS[news]
    if table.game and table.game.outcome:
        return outcome_told(table.game.outcome)
    return "A moderator has reset the game." if table.closed else None
