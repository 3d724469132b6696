"""Where the log goes, and what is kept out of it."""

import logging


def start_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Below INFO these libraries log whole messages and rows, with hidden cards and tokens in them.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(level, logging.INFO))
    logging.getLogger("discord.client").addFilter(_is_news)
    for part in ("discord.shard", "discord.app_commands.tree"):
        logging.getLogger(part).addFilter(_shorten_network_failure)


def _is_news(line: logging.LogRecord) -> bool:
    # discord.py warns that voice cannot work, which this bot never uses, and notes every login.
    return not any(words in line.getMessage() for words in ("voice", "static token"))


def _shorten_network_failure(line: logging.LogRecord) -> bool:
    """One line for each failed reconnection or autocomplete reply: a traceback can hold a token."""
    # Imported here, so that the commands which need no Discord start quickly.
    from bot.chat.discord_errors import GATEWAY_FAILURES, cause_of

    error = line.exc_info[1] if line.exc_info else None
    if isinstance(error, GATEWAY_FAILURES):
        line.msg, line.args, line.exc_info = f"{line.getMessage()}: {cause_of(error)}", (), None
    return True
