"""riskbot: play-by-chat Risk for Discord. `create_bot` and `bot.engine.__all__` are public."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import discord

__all__ = ["create_bot"]


def create_bot(env: Mapping[str, str]) -> "discord.Client":
    """A client that has not been started. It needs no token. Closing it closes the database."""
    # Imported here so that `import bot.engine` does not load Discord and Pillow.
    from bot.chat.connection import build_client
    from bot.playground.clock import MovableClock
    from bot.settings import read_settings

    return build_client(read_settings(env), MovableClock())
