"""The options that change how battles are fought, in whichever game."""

from collections.abc import Mapping

from bot.engine.core.rules import RuleModule
from bot.engine.modes.low_luck import LUCK, LowLuck
from bot.engine.modes.trench import TRENCH, Trench

BATTLE_OPTIONS = LUCK, TRENCH


def battle_modules(options: Mapping[str, str]) -> list[type[RuleModule]]:
    """Those that the options ask for."""
    chosen = {LowLuck: options.get("luck") == "low", Trench: options.get("trench") == "on"}
    return [module for module in chosen if chosen[module]]
