"""A plan as its seat keeps it, from when it is written until it has been played."""

import msgspec
from msgspec import Raw, Struct

from bot.engine.core.codec import decode_actions
from bot.engine.plans.steps import Steps


class Draft(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # The engine decodes these, because only it knows every kind of step.
    plan: Raw
    # Whether it is played as soon as its writer's go starts.
    automatic: bool = False
    # Why it last stopped.
    stopped: str = ""

    @classmethod
    def of(cls, steps: Steps, automatic: bool = False, stopped: str = "") -> "Draft":
        return cls(Raw(msgspec.json.encode(steps)), automatic, stopped)

    @property
    def steps(self) -> Steps:
        return decode_actions(self.plan)
