"""Putting the client and its commands together."""

from bot.chat.client import RiskBot, ShardedRiskBot
from bot.chat.delivery import upkeep as upkeep  # Importing it registers its senders.
from bot.chat.interactions.commands import COMMANDS
from bot.chat.interactions.dispatch import on_command_error, on_tap
from bot.runtime.clock import Clock
from bot.runtime.hooks import load_features
from bot.settings import Settings


def build_client(settings: Settings, clock: Clock, *, sharded: bool = False) -> RiskBot:
    load_features(for_discord=True)
    bot = (ShardedRiskBot if sharded else RiskBot)(settings, clock, on_tap)
    for each in COMMANDS:
        bot.tree.add_command(each)
    bot.tree.error(on_command_error)
    return bot
