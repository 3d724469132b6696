"""A plan as text to edit: one step a line, in words that are read back as the same steps."""

from bot.engine import Action, Game, Place
from bot.engine.plans.steps import (
    USUAL_THRESHOLD,
    Advance,
    ClaimList,
    MoveIn,
    PlaceSafely,
    Steps,
    TradeBest,
    Transfer,
)
from bot.games.registry import written


def plan_as_text(seen: Game, steps: Steps) -> str:
    return "\n".join(" ".join(filter(None, _words(step, seen))) for step in steps)


def _words(step: Action, seen: Game) -> list[str | None]:
    match step:
        case Advance():
            return [
                f"attack {' to '.join(step.path)}",
                f"{step.dice} dice" if step.dice else None,
                _pieces(step.pieces, seen),
                f"keep {step.keep}" if step.keep else None,
                f"move {step.move}" if step.move != "all" else None,
                f"if {step.threshold}%" if step.threshold not in (None, USUAL_THRESHOLD) else None,
                "or go on" if step.go_on else None,
            ]
        case Transfer():
            amount = f"leave {step.leave}" if step.leave else step.amount
            return [f"fortify {step.origin} to {step.target} {amount}", _pieces(step.pieces, seen)]
        case Place():
            rest = "the rest" if step.placements[1:] else "all"
            shares = (
                f"{each.armies or rest}{' neutral' if each.neutral else ''} on {each.territory}"
                for each in step.placements
            )
            return ["place", ", ".join(shares)]
        case PlaceSafely():
            return ["place spread"]
        case TradeBest():
            return ["trade best", step.bonus]
        case MoveIn():
            return [f"move in {step.amount}"]
        case ClaimList():
            return ["claim", ", ".join([*step.territories, *["any"] * step.then_any])]
    order = written(step, seen)
    return [order.verb, order.text]


def _pieces(pieces: int | None, seen: Game) -> str | None:
    return None if pieces is None else f"with {seen.words.piece(pieces)}" if pieces else "alone"
