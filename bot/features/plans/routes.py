"""What the planner's buttons ask for. Their token goes stale when the plan changes, too."""

from typing import Literal

from bot.features.turn.routes import GiveOrder, ShowScreen
from bot.ui.routes import GameRoute, MoveRoute


# fmt: off
class OpenPlanner(GameRoute, frozen=True, tag="plan"): ...
class PlayPlan(MoveRoute, frozen=True, tag="go"): ...
class ClearPlan(MoveRoute, frozen=True, tag="clear"): ...
class MendPlan(MoveRoute, frozen=True, tag="mend"): ...
class SuggestPlan(MoveRoute, frozen=True, tag="suggest"): ...
class OpenPlanForm(MoveRoute, frozen=True, tag="type-steps"): ...
class SubmitPlanForm(MoveRoute, frozen=True, tag="typed-plan"): ...
class AddStep(GiveOrder, frozen=True, tag="step"): ...
class ShowPlanScreen(ShowScreen, frozen=True, tag="plan-see"): ...
# fmt: on


class AddGoal(MoveRoute, frozen=True, tag="goal"):
    name: str


class RemoveStep(MoveRoute, frozen=True, tag="remove-step"):
    number: int
    # 1 to take only the last territory off a longer path.
    shorten: Literal[0, 1]


class DropThreshold(MoveRoute, frozen=True, tag="any-odds"):
    number: int


class GoOnAfter(MoveRoute, frozen=True, tag="or-go-on"):
    number: int


class PlayWhenDue(MoveRoute, frozen=True, tag="when-due"):
    automatic: Literal[0, 1]
