"""Putting the client and its commands together."""

from bot.chat.client import RiskBot, ShardedRiskBot
from bot.chat.commands import COMMANDS
from bot.chat.interactions.dispatch import on_command_error, on_tap
from bot.settings import Settings


def build_client(settings: Settings, *, sharded: bool = False) -> RiskBot:
    bot = (ShardedRiskBot if sharded else RiskBot)(settings, on_tap)
    for command in COMMANDS:
        bot.tree.add_command(command)
    bot.tree.error(on_command_error)
    return bot
