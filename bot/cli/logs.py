"""Where the log goes, and what is kept out of it."""

import logging


def start_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Below INFO these libraries log whole messages and rows, with hidden cards and tokens in them.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(level, logging.INFO))
    # It warns that voice cannot work, which this bot never uses.
    logging.getLogger("discord.client").addFilter(lambda line: "voice" not in line.getMessage())
