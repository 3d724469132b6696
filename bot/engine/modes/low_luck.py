"""Low luck: battles cost what they do on average, with far fewer upsets."""

from msgspec.structs import replace

from bot.engine.core.options import Option
from bot.engine.core.rules import RuleModule
from bot.engine.core.terms import Terms
from languages import lazy

LUCK = Option(
    "luck",
    "dice",
    {
        "dice": lazy("Battles are decided by true dice"),
        "low": lazy("Battles cost the same on average, with far fewer upsets"),
    },
    off="dice",
)


class LowLuck(RuleModule):
    def plain_terms(self) -> Terms:
        return replace(super().plain_terms(), low_luck=True)
